import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, loadList, me, type Page } from '#app/server-api';
import { OperationsFrame } from '#components/operations/operations-frame';
import { Queues } from '#components/operations/queues';
import { ReplayForm } from '#components/operations/replay-form';
import { DataList } from '#components/ui/data-list';
import { Card, Section } from '#components/ui/headings';
import { ButtonLink } from '#components/ui/link';

export const metadata: Metadata = { title: 'Operations' };

export default async function Operations({ searchParams }: Page): Promise<ReactNode> {
  const [queues, deadLetters, { permissions }] = await Promise.all([
    api.operations.queues(),
    loadList('operations.deadLetters', {}, searchParams),
    me(),
  ]);
  return (
    <OperationsFrame tab="">
      <Queues {...queues} />
      <DataList
        {...deadLetters}
        title="Dead letters"
        empty="None. A job that runs out of attempts appears here, to be retried."
      />
      <Section title="Data checks" lead="Looks for records that contradict one another. It changes nothing.">
        <Card>
          <ButtonLink href="/operations/checks" secondary>
            Run the data checks
          </ButtonLink>
        </Card>
      </Section>
      {permissions.includes('operations.act') && (
        <Section
          title="Replay events"
          lead="Offers events of the last 30 days again, to any part of Casewright that missed them. Nothing is done twice."
        >
          <Card>
            <ReplayForm />
          </Card>
        </Section>
      )}
    </OperationsFrame>
  );
}
