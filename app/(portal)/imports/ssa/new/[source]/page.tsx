import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { api, firstValues, type Page, requirePermission } from '#app/server-api';
import { Questions } from '#components/form/questions';
import { Alert } from '#components/ui/alert';
import { DownloadButton } from '#components/ui/download';
import { Card, Section } from '#components/ui/headings';
import { Link } from '#components/ui/link';
import { SubPage } from '#components/ui/sub-page';
import { UploadForm } from '#components/uploads/upload-form';
import { today } from '#server/platform/clock';
import { toTyped } from '#server/platform/field-text';
import { formatMegabytes, uploadLimits } from '#server/platform/tables/limits';
import { type FileSource, fileSources, receiptFields, transmittalQuestions } from '#server/ssa/files/fields';
import { sourceLeads } from '#server/ssa/files/wording';

export const metadata: Metadata = { title: 'Load a Social Security file' };

export default async function NewSsaFile({ params, searchParams }: Page<{ source: FileSource }>): Promise<ReactNode> {
  await requirePermission('imports.write');
  const [{ source }, { version }] = await Promise.all([params, firstValues(searchParams)]);
  if (!Object.hasOwn(fileSources, source)) notFound();
  const all = await api.ssaFiles.layouts({});
  const layouts = all.filter((each) => each.source === source);
  const chosen = layouts.find((each) => String(each.version) === version) ?? layouts[0];
  const questions = { ...(chosen && transmittalQuestions(chosen.layout)), ...receiptFields };
  const fixedWidth = chosen?.layout.format === 'fixed';
  const addLayout = <Link href={`/imports/ssa/layouts/new?source=${source}`}>Add your agency’s layout</Link>;
  return (
    <SubPage
      back={{ href: '/imports/ssa', label: 'Social Security files' }}
      title={`Load the ${fileSources[source]} file`}
      lead={sourceLeads[source]}
    >
      {chosen ? (
        <>
          <Card>
            <UploadForm
              key={chosen.version}
              command="ssaFiles.start"
              defaults={{ source, version: chosen.version, ...toTyped(questions, { receivedOn: today() }) }}
              then="/imports/ssa/:batchId"
              label={`${fileSources[source]} file`}
              submit="Upload and check"
              fixedWidth={fixedWidth}
              accept={fixedWidth ? '' : undefined}
              hint={
                fixedWidth
                  ? `Fixed-width text, up to ${formatMegabytes(uploadLimits.fixedWidthBytes)}.`
                  : `CSV or Excel (.xlsx), up to ${formatMegabytes(uploadLimits.bytes)}.`
              }
            >
              <Questions fields={questions} />
            </UploadForm>
          </Card>
          <Section title="Layout" actions={addLayout}>
            {layouts.map((each) => (
              <Card
                key={each.version}
                title={`Version ${each.version}${each === chosen ? ', used for this file' : ''}`}
                lead={each.layout.name}
                actions={
                  each === chosen ? (
                    each.sample && <DownloadButton from={each.sample}>Download a sample file</DownloadButton>
                  ) : (
                    <Link href={`/imports/ssa/new/${source}?version=${each.version}`}>Use version {each.version}</Link>
                  )
                }
              />
            ))}
          </Section>
        </>
      ) : (
        <Alert tone="attention" title="Casewright does not know this file’s layout yet">
          <p>Take it from your agency’s agreement with Social Security, or name the columns of an extract.</p>
          {addLayout}
        </Alert>
      )}
    </SubPage>
  );
}
