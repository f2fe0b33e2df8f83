import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { api, type Page, requirePermission } from '#app/server-api';
import { Questions } from '#components/form/questions';
import { DownloadButton } from '#components/ui/download';
import { Card, Section } from '#components/ui/headings';
import { SubPage } from '#components/ui/sub-page';
import { ColumnGuide } from '#components/uploads/column-guide';
import { UploadForm } from '#components/uploads/upload-form';
import { importKindNames, importKinds } from '#server/caseload/imports/wording';
import { toTyped } from '#server/platform/field-text';

export const metadata: Metadata = { title: 'Load a file' };

export default async function NewImport({ params }: Page<{ slug: string }>): Promise<ReactNode> {
  await requirePermission('imports.write');
  const { slug } = await params;
  const kind = importKindNames.find((name) => importKinds[name].slug === slug) ?? notFound();
  const { columns, template } = await api.imports.format({ kind });
  const { title, lead, questions } = importKinds[kind];
  return (
    <SubPage back={{ href: '/imports', label: 'All imports' }} title={`Load the ${title.toLowerCase()}`} lead={lead}>
      <Card>
        <UploadForm
          command="imports.start"
          defaults={{ kind, ...toTyped(questions, {}) }}
          then="/imports/:importId"
          label={`${title} file`}
          submit="Upload and check"
        >
          <Questions fields={questions} />
        </UploadForm>
      </Card>
      <Section
        title="Columns"
        lead="They may be in any order. A column that is not required may be left out."
        actions={<DownloadButton from={template}>Download the template</DownloadButton>}
      >
        <ColumnGuide columns={columns} />
      </Section>
    </SubPage>
  );
}
