import type { ReactNode } from 'react';
import { skipReasons } from '#server/subsidies/judge-month';
import type { Run } from '#server/subsidies/read-payments';
import type { RunCount } from '#server/subsidies/run-payments';
import { Alert } from '../ui/alert';
import { Card, Section } from '../ui/headings';
import { Link } from '../ui/link';
import { Table } from '../ui/table';
import { JobProgress } from '../uploads/job-progress';

function Counted({
  title,
  unit,
  labels,
  counts,
}: {
  title: string;
  unit: string;
  labels: Partial<Record<RunCount, string>>;
  counts: Run['counts'];
}): ReactNode {
  const rows = Object.entries(labels).flatMap(([name, label]) => {
    const count = counts[name as RunCount];
    return count ? { id: name, cells: [label, count.toLocaleString('en-US')] } : [];
  });
  if (rows.length === 0) return null;
  return (
    <Section title={title}>
      <Card>
        <Table caption={title} headings={['Outcome', unit]} rows={rows} />
      </Card>
    </Section>
  );
}

export function RunReport({ run: { state, month, counts } }: { run: Run }): ReactNode {
  if (state === 'running')
    return <JobProgress doing="Checking the agreements" done={counts.checked ?? 0} of="agreements" />;
  const corrections = {
    caught_up: month ? 'Made for another month' : 'Made to replace a voided one',
    voided: 'Voided before export',
    overpaid: 'Flagged as overpaid',
  };
  return (
    <>
      {state === 'stopped' ? (
        <Alert tone="bad" title="This run stopped part of the way">
          Families that it did not reach have no payment yet. What it did is kept.{' '}
          <Link href="/payments">Start it again</Link>, which pays nobody twice. The cause is under Operations.
        </Alert>
      ) : (
        <Alert tone="good" title="This run has finished">
          No money moves until payments are exported. <Link href="/payments">See what is waiting for export</Link>.
        </Alert>
      )}
      {month && (
        <Counted
          title="This month"
          unit="Agreements"
          counts={counts}
          labels={{ paid: 'Paid by this run', already_paid: 'Already paid', ...skipReasons }}
        />
      )}
      <Counted title="Corrections" unit="Payments" counts={counts} labels={corrections} />
    </>
  );
}
