import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { requirePermission } from '#app/server-api';
import { CommandForm } from '#components/form/command-form';
import { PartnerQuestions } from '#components/partners/partner-questions';
import { Card } from '#components/ui/headings';
import { SubPage } from '#components/ui/sub-page';
import { kindField, partnerFields } from '#server/exchange/fields';
import { toTyped } from '#server/platform/field-text';

export const metadata: Metadata = { title: 'Add a partner' };

const fields = { ...kindField, ...partnerFields };

export default async function NewPartner(): Promise<ReactNode> {
  await requirePermission('operations.act');
  return (
    <SubPage back={{ href: '/operations/partners', label: 'Partners' }} title="Add a partner">
      <Card>
        <CommandForm
          command="operations.createPartner"
          defaults={toTyped(fields, { requestsPerSecond: 10, active: false })}
          submit="Add the partner"
          then="/operations/partners/:partnerId"
        >
          <PartnerQuestions fields={fields} />
        </CommandForm>
      </Card>
    </SubPage>
  );
}
