import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, loadList, type Page } from '#app/server-api';
import { PaymentsRecord } from '#components/payments/payments-frame';
import { RunReport } from '#components/payments/run-report';
import { DataList } from '#components/ui/data-list';
import { formatInstant } from '#server/platform/clock';
import { runTitle } from '#server/subsidies/fields';

export const metadata: Metadata = { title: 'Payment run' };

export default async function PaymentRun({ params, searchParams }: Page<{ runId: string }>): Promise<ReactNode> {
  const run = await api.subsidies.run(await params);
  const skipped =
    run.month && run.state !== 'running' && (await loadList('subsidies.skipped', { runId: run.id }, searchParams));
  return (
    <PaymentsRecord tab="" title={runTitle(run)} lead={`Started ${formatInstant(run.startedAt)} by ${run.startedBy}`}>
      <RunReport run={run} />
      {skipped && (run.state === 'finished' || skipped.page.rows.length > 0) && (
        <DataList
          {...skipped}
          title="Families not paid"
          empty="No agreement was passed over for a suspension, a death or the child’s age."
        />
      )}
    </PaymentsRecord>
  );
}
