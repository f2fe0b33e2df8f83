import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, type Page, requirePermission } from '#app/server-api';
import { CommandForm } from '#components/form/command-form';
import { Tick } from '#components/form/controls';
import { PartnerQuestions } from '#components/partners/partner-questions';
import { Card } from '#components/ui/headings';
import { SubPage } from '#components/ui/sub-page';
import { partnerFields } from '#server/exchange/fields';
import { toTyped } from '#server/platform/field-text';

export const metadata: Metadata = { title: 'Edit a partner' };

export default async function EditPartner({ params }: Page<{ partnerId: string }>): Promise<ReactNode> {
  await requirePermission('operations.act');
  const partner = await api.exchange.partner(await params);
  const href = `/operations/partners/${partner.id}`;
  return (
    <SubPage
      back={{ href, label: partner.name }}
      title="Edit the partner"
      lead="Leave the secret and the certificate blank to keep those that are stored."
    >
      <Card>
        <CommandForm
          command="operations.updatePartner"
          defaults={{ partnerId: partner.id, version: partner.version, ...toTyped(partnerFields, { ...partner }) }}
          submit="Save"
          then={href}
        >
          <PartnerQuestions fields={partnerFields} />
          {partner.certificateExpiresOn && <Tick name="removeCertificate">Remove the stored certificate</Tick>}
        </CommandForm>
      </Card>
    </SubPage>
  );
}
