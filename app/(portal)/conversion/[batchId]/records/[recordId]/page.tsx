import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, me, type Page } from '#app/server-api';
import { RecordDetails } from '#components/conversion/record-details';
import { CommandForm } from '#components/form/command-form';
import { Questions } from '#components/form/questions';
import { Details } from '#components/ui/details';
import { Card, Section } from '#components/ui/headings';
import { Link } from '#components/ui/link';
import { SubPage } from '#components/ui/sub-page';
import { Tag } from '#components/ui/tag';
import { countyFields, manifestFields, reasonFields } from '#server/conversion/fields';
import { moneyOrBlank, recordStatuses } from '#server/conversion/wording';
import { toTyped } from '#server/platform/field-text';
import { formatMoney } from '#server/platform/format';

export const metadata: Metadata = { title: 'Conversion record' };

export default async function BatchRecord({ params }: Page<{ recordId: string }>): Promise<ReactNode> {
  const [record, { permissions }] = await Promise.all([
    api.conversion.record({ recordId: (await params).recordId }),
    me(),
  ]);
  const { recordId, batchId, reference, state, claim, withdrawnReason } = record;
  const fields = { ...reasonFields, ...countyFields(record.counties), ...manifestFields };
  const isJudged = state === 'staged' || state === 'materialized';
  const facts = {
    'Last legacy payment': moneyOrBlank(record.lastPaid),
    'First payment here':
      isJudged && (record.whyNotPayable ? `None. ${record.whyNotPayable}.` : formatMoney(record.firstPayment)),
    'Held by': claim && (
      <Link href={`/conversion/${claim.batchId}/records/${claim.recordId}`}>Batch {claim.batchNumber}</Link>
    ),
    'Why it was withdrawn': withdrawnReason,
    'In the ledger': state === 'materialized' && permissions.includes('payments.read') && (
      <Link href={`/payments/agreements/${recordId}`}>Open the agreement</Link>
    ),
  };
  return (
    <SubPage
      back={{ href: `/conversion/${batchId}`, label: 'The batch’s records' }}
      title={reference}
      lead={record.programName}
      actions={<Tag {...recordStatuses[state]} />}
    >
      <Card>
        <Details items={Object.entries(facts).flatMap(([label, text]) => (text ? { label, text } : []))} />
      </Card>
      <RecordDetails record={record} />
      {record.isWithdrawable && permissions.includes('imports.write') && (
        <Section
          title="Withdraw this record"
          lead="Casewright will not pay it, and a worker is asked to follow the family up. Enter the manifest of the export without it, from “casewright import manifest --without”."
        >
          <Card>
            <CommandForm
              command="conversion.withdraw"
              defaults={{ recordId, ...toTyped(fields, {}) }}
              then="/conversion/:batchId"
              submit="Withdraw the record"
              done="The record is withdrawn."
              secondary
            >
              <Questions fields={fields} />
            </CommandForm>
          </Card>
        </Section>
      )}
    </SubPage>
  );
}
