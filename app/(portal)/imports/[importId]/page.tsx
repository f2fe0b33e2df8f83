import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, loadList, me, type Page } from '#app/server-api';
import { CommonFindings, ImportStatus } from '#components/imports/import-status';
import { DataList } from '#components/ui/data-list';
import { SubPage } from '#components/ui/sub-page';
import { Tag } from '#components/ui/tag';
import { importKinds, importStates } from '#server/caseload/imports/wording';

export const metadata: Metadata = { title: 'Import' };

export default async function Import({ params, searchParams }: Page<{ importId: string }>): Promise<ReactNode> {
  const { importId } = await params;
  const [report, { permissions }] = await Promise.all([api.imports.read({ importId }), me()]);
  const status = importStates[report.state];
  const findings = status.tone !== 'running' && (await loadList('imports.findings', { importId }, searchParams));
  const wasChecked = report.state === 'checked' || report.state === 'applied';
  return (
    <SubPage
      back={{ href: '/imports', label: 'All imports' }}
      title={`${importKinds[report.kind].title} import`}
      lead={
        <>
          {report.fileName}, uploaded by {report.uploader} on {report.started}
        </>
      }
      actions={<Tag {...status} />}
    >
      <ImportStatus report={report} canSteer={permissions.includes('imports.write')} />
      <CommonFindings commonest={report.commonest} />
      {findings && (wasChecked || findings.page.rows.length > 0) && (
        <DataList title="Problems and notes" empty="No row has a problem." {...findings} />
      )}
    </SubPage>
  );
}
