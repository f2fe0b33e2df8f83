import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { api, requirePermission } from '#app/server-api';
import { ExportUpload } from '#components/conversion/deliveries';
import { DemoFiles } from '#components/conversion/demo-files';
import { Questions } from '#components/form/questions';
import { DownloadButton } from '#components/ui/download';
import { Section } from '#components/ui/headings';
import { SubPage } from '#components/ui/sub-page';
import { ColumnGuide } from '#components/uploads/column-guide';
import { layout } from '#server/conversion/export/layout';
import { batchFields, manifestFields } from '#server/conversion/fields';
import { toTyped } from '#server/platform/field-text';
import { formatList } from '#server/platform/format';
import { columnGuide, templateCsv } from '#server/platform/tables/table';

const title = 'Start a batch';
export const metadata: Metadata = { title };

const fields = { ...batchFields, ...manifestFields };
const columns = Object.values(layout).map((column) => ({
  ...column,
  hint: column.on ? `On ${formatList(column.on)} rows. ${column.hint}` : column.hint,
}));

export default async function NewBatch(): Promise<ReactNode> {
  await requirePermission('imports.write');
  const { switchedOn, demo } = await api.conversion.overview();
  if (!switchedOn) redirect('/conversion');
  const known = { source: 'shines', ...demo, expectedCount: demo?.manifest.count, checksum: demo?.manifest.checksum };
  return (
    <SubPage
      back={{ href: '/conversion', label: 'All batches' }}
      title={title}
      lead="Whoever made the export gets its record count and checksum from “casewright import manifest”. Checking changes nothing in the ledger."
    >
      <DemoFiles demo={demo} />
      <ExportUpload command="conversion.openBatch" defaults={toTyped(fields, known)} then="/conversion/:batchId">
        <Questions fields={fields} />
      </ExportUpload>
      <Section
        title="Columns"
        lead="An agreement takes several rows, in any order. If the source has its own headings or codes, you map them after uploading."
        actions={
          <DownloadButton from={{ fileName: 'subsidy-export-template.csv', text: templateCsv(layout) }}>
            Download the template
          </DownloadButton>
        }
      >
        <ColumnGuide columns={columnGuide(Object.fromEntries(columns.map((column) => [column.heading, column])))} />
      </Section>
    </SubPage>
  );
}
