import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, type Page } from '#app/server-api';
import { LiveRefresh } from '#components/shell/live-refresh';
import { Card } from '#components/ui/headings';
import { ButtonLink } from '#components/ui/link';
import { SubPage } from '#components/ui/sub-page';
import { DismissForm } from '#components/work/dismiss-form';
import { WorkFacts } from '#components/work/open-work';

export const metadata: Metadata = { title: 'Dismiss work' };

export default async function DismissWork({ params }: Page<{ itemId: string }>): Promise<ReactNode> {
  const [item] = await api.work.items({ itemIds: [(await params).itemId] });
  const back = { href: '/work', label: 'My work' };
  if (!item) {
    return (
      <SubPage back={back} title="Nothing to dismiss">
        <Card>
          <p>This work is finished, or is not in your queue.</p>
        </Card>
      </SubPage>
    );
  }
  return (
    <SubPage
      back={back}
      title={item.label}
      lead={<WorkFacts item={item} />}
      actions={
        item.href !== `/work/${item.id}` && (
          <ButtonLink href={item.href} secondary>
            Look at it first
          </ButtonLink>
        )
      }
    >
      <Card>
        {item.canDismiss ? (
          <DismissForm item={item} then="/work" />
        ) : (
          <p>You cannot dismiss this. It leaves the queue once the work is done.</p>
        )}
      </Card>
      <LiveRefresh caseId={item.caseId ?? undefined} />
    </SubPage>
  );
}
