import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, type CasePage, loadList, me } from '#app/server-api';
import { CaseFrame } from '#components/cases/case-frame';
import { Findings, KeyFacts } from '#components/subsidies/summary';
import { addressOf, titleOf } from '#components/subsidies/wording';
import { Alert } from '#components/ui/alert';
import { DataList } from '#components/ui/data-list';
import { Card, Section } from '#components/ui/headings';
import { ButtonLink, Link } from '#components/ui/link';
import { OpenWork } from '#components/work/open-work';
import { namesIn } from '#server/cases/households';

export const metadata: Metadata = { title: 'Subsidies' };

export default async function Subsidies({ params, searchParams }: CasePage): Promise<ReactNode> {
  const { caseId } = await params;
  const [{ agreements, elsewhere }, file, work, { permissions, today }, notices] = await Promise.all([
    api.subsidies.ofCase({ caseId }),
    api.cases.read({ caseId }),
    api.work.ofCase({ caseId }),
    me(),
    loadList('notices.ofCase', { caseId }, searchParams),
  ]);
  const enroll = permissions.includes('subsidies.work') && (
    <ButtonLink href={`/cases/${caseId}/subsidies/new`} secondary>
      Enroll a child
    </ButtonLink>
  );

  return (
    <CaseFrame file={file} permissions={permissions} tab="/subsidies">
      <Section title="Agreements" actions={enroll}>
        {elsewhere.map(({ number, childId, caseNumber }) => (
          <Alert key={number} tone="neutral">
            {namesIn(file)(childId)} has agreement {number}, which is kept in case {caseNumber}.
          </Alert>
        ))}
        {agreements.length === 0 && (
          <Card>
            <p className="cw-empty">
              This case has no subsidy agreement. To start one, add the child and the caregiver to the household, then
              enroll the child.
            </p>
          </Card>
        )}
        {agreements.map((agreement) => (
          <Card
            key={agreement.id}
            title={titleOf(agreement)}
            actions={<Link href={addressOf(agreement)}>Open agreement {agreement.number}</Link>}
          >
            <KeyFacts agreement={agreement} today={today} />
            <Findings agreement={agreement} />
          </Card>
        ))}
      </Section>
      <OpenWork items={work.filter(({ kind }) => kind.startsWith('subsidy-'))} />
      {agreements.length > 0 && (
        <DataList {...notices} title="Notices" empty="No notice has been issued on this case." />
      )}
    </CaseFrame>
  );
}
