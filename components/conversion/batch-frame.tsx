import type { ReactNode } from 'react';
import type { BatchView } from '#server/conversion/read-batch';
import { batchName, batchStatus } from '#server/conversion/wording';
import { formatCount, formatDate, formatMonth } from '#server/platform/format';
import { DownloadButton } from '../ui/download';
import { Link } from '../ui/link';
import { SubPage } from '../ui/sub-page';
import { Tag } from '../ui/tag';
import { NextStep } from './next-step';

const tabs = { '': 'Records', '/payments': 'Payments and approval', '/files': 'Files', '/manifest': 'Manifest' };

interface Props {
  batch: BatchView;
  tab: keyof typeof tabs;
  children: ReactNode;
}

export function BatchFrame({ batch, tab, children }: Props): ReactNode {
  const { batchId, snapshotOn, cutoverMonth, expectedCount } = batch;
  return (
    <SubPage
      back={{ href: '/conversion', label: 'All batches' }}
      title={batchName(batch)}
      lead={`${formatCount(expectedCount, 'record')} as of ${formatDate(snapshotOn)}. Cutover month: ${formatMonth(cutoverMonth)}.`}
      actions={
        <>
          {batch.review && (
            <DownloadButton from={{ path: 'conversion.report', input: { batchId } }}>
              Download the report
            </DownloadButton>
          )}
          <Tag {...batchStatus(batch)} />
        </>
      }
    >
      <NextStep batch={batch} />
      <nav className="cw-tabs cw-tabs--page" aria-label="This batch">
        {Object.entries(tabs).map(([href, label]) => (
          <Link
            key={href}
            href={`/conversion/${batchId}${href}`}
            className="cw-tab"
            aria-current={href === tab && 'page'}
          >
            {label}
          </Link>
        ))}
      </nav>
      {children}
    </SubPage>
  );
}
