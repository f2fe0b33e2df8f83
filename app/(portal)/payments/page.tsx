import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, loadList, me, type Page } from '#app/server-api';
import { StartRun, SweepReport, ToExport } from '#components/payments/overview';
import { PaymentsFrame } from '#components/payments/payments-frame';
import { Alert } from '#components/ui/alert';
import { DataList } from '#components/ui/data-list';
import { Link } from '#components/ui/link';
import { formatCount } from '#server/platform/format';

export const metadata: Metadata = { title: 'Payments' };

export default async function Payments({ searchParams }: Page): Promise<ReactNode> {
  const [overview, { permissions, today }, runs, exports] = await Promise.all([
    api.subsidies.overview({}),
    me(),
    loadList('subsidies.runs', {}, searchParams),
    loadList('subsidies.exports', {}, searchParams),
  ]);
  const canRun = permissions.includes('payments.run');
  return (
    <PaymentsFrame tab="">
      {overview.stoppedRunId && (
        <Alert tone="bad" title="Some families may have no payment yet">
          <Link href={`/payments/runs/${overview.stoppedRunId}`}>The latest run</Link> stopped part of the way. Run that
          month again, which pays nobody twice.
        </Alert>
      )}
      {overview.requestsForState > 0 && (
        <Alert tone="attention">
          Waiting for the state office:{' '}
          <Link href="/payments/approvals?approvals.level=state">
            {formatCount(overview.requestsForState, 'request')} to decide
          </Link>
          .
        </Alert>
      )}
      {overview.awaitingRun > 0 && (
        <Alert tone="attention" title="Converted families are waiting for a run">
          No run has looked at {formatCount(overview.awaitingRun, 'newly converted agreement')} yet. One starts by
          itself within the hour, or you can run this month now.
        </Alert>
      )}
      <ToExport overview={overview} canRun={canRun} />
      {canRun && <StartRun today={today} />}
      <SweepReport overview={overview} />
      <DataList
        {...runs}
        title="Runs"
        empty="No month has been run yet. The first run starts by itself once there is an agreement."
      />
      <DataList {...exports} title="Exports" empty="Nothing has been exported yet." />
    </PaymentsFrame>
  );
}
