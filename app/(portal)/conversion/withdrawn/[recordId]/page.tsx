import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, type Page } from '#app/server-api';
import { RecordDetails } from '#components/conversion/record-details';
import { Alert } from '#components/ui/alert';
import { Details } from '#components/ui/details';
import { Card } from '#components/ui/headings';
import { ButtonLink } from '#components/ui/link';
import { SubPage } from '#components/ui/sub-page';
import { OpenWork } from '#components/work/open-work';
import { moneyOrBlank } from '#server/conversion/wording';
import { formatMonth } from '#server/platform/format';

const title = 'Subsidy left out of the conversion';
export const metadata: Metadata = { title };

export default async function Withdrawn({ params }: Page<{ recordId: string }>): Promise<ReactNode> {
  const { recordId } = await params;
  const record = await api.conversion.withdrawal({ recordId });
  const { reference, programName, caseId, itemId, cutoverMonth, withdrawnReason, lastPaid } = record;
  return (
    <SubPage
      back={{ href: '/work', label: 'My work' }}
      title={title}
      lead={`${reference}, ${programName}`}
      actions={
        caseId && (
          <ButtonLink secondary href={`/cases/${caseId}`}>
            Open the case
          </ButtonLink>
        )
      }
    >
      <Alert tone="attention" title={`This family is not paid from ${formatMonth(cutoverMonth)}`}>
        Find out whether they are still owed one. If so, have the record corrected and sent in a new batch, which
        finishes this item, or enroll the child in an open program. A supervisor dismisses the item otherwise.
      </Alert>
      <Card>
        <Details
          items={[
            { label: 'Last legacy payment', text: moneyOrBlank(lastPaid) },
            { label: 'Why it was withdrawn', text: withdrawnReason },
          ]}
        />
      </Card>
      <RecordDetails record={record} />
      <OpenWork items={await api.work.items({ itemIds: [itemId] })} here={`/conversion/withdrawn/${recordId}`} />
    </SubPage>
  );
}
