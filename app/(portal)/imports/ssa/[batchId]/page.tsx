import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, loadList, me, type Page } from '#app/server-api';
import { BatchStatus } from '#components/ssa-files/batch-status';
import { DataList } from '#components/ui/data-list';
import { Link } from '#components/ui/link';
import { SubPage } from '#components/ui/sub-page';
import { Tag } from '#components/ui/tag';
import { formatDate } from '#server/platform/format';
import { fileSources } from '#server/ssa/files/fields';
import { batchStates } from '#server/ssa/files/wording';

export const metadata: Metadata = { title: 'Social Security file' };

export default async function SsaFile({ params, searchParams }: Page<{ batchId: string }>): Promise<ReactNode> {
  const { batchId } = await params;
  const [batch, { permissions }] = await Promise.all([api.ssaFiles.read({ batchId }), me()]);
  const { source, state, asOf, fileName, uploader, started, layoutVersion, recordsRead, counts } = batch;
  const listed = state === 'checked' || state === 'applied';
  const records = listed && (await loadList('ssaFiles.unapplied', { batchId }, searchParams));
  return (
    <SubPage
      back={{ href: '/imports/ssa', label: 'Social Security files' }}
      title={`${fileSources[source]} file${asOf ? ` of ${formatDate(asOf)}` : ''}`}
      lead={
        <>
          {fileName}, uploaded by {uploader} on {started}, and read by layout version {layoutVersion}
        </>
      }
      actions={
        <>
          {listed && (
            <Link href={`/operations/retention/${batchId}`}>{batch.held ? 'On legal hold' : 'Legal hold'}</Link>
          )}
          <Tag {...batchStates[state]} />
        </>
      }
    >
      <BatchStatus batch={batch} canSteer={permissions.includes('imports.write')} />
      {records && recordsRead !== counts.matched && (
        <DataList
          title="Records not applied"
          empty="None is listed. This list is deleted some weeks after the file is applied."
          {...records}
        />
      )}
    </SubPage>
  );
}
