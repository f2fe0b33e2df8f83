import type { ReactNode } from 'react';
import { formatCount } from '#server/platform/format';
import type { BatchReport } from '#server/ssa/files/read-batches';
import { type Counts, unapplied } from '#server/ssa/files/wording';
import { CommandForm } from '../form/command-form';
import { Alert } from '../ui/alert';
import { Totals } from '../ui/details';
import { Card, Section } from '../ui/headings';
import { Link } from '../ui/link';
import { Interrupted } from '../uploads/interrupted';
import { JobProgress } from '../uploads/job-progress';

function Figures({ batch: { source, counts, recordsRead, applier } }: { batch: BatchReport }): ReactNode {
  const shown: [keyof Counts, string, boolean][] = [
    ['matched', 'Matched to a person', true],
    ['changed', 'New or changed', !!applier],
    ['unchanged', 'Already known', !!applier],
    ['outdated', 'Overtaken by newer information', !!counts.outdated],
    ['endings', 'Say that SSI has ended', source === 'sdx'],
    ['deaths', 'Report a death', true],
    ...(Object.keys(unapplied) as (keyof typeof unapplied)[]).map((outcome): [keyof Counts, string, boolean] => [
      outcome,
      unapplied[outcome].label,
      !!counts[outcome],
    ]),
  ];
  const totals = shown.flatMap(([name, label, show]) => (show ? [[label, counts[name] ?? 0] as const] : []));
  return <Totals totals={[['Records in the file', recordsRead], ...totals]} />;
}

export function BatchStatus({ batch, canSteer }: { batch: BatchReport; canSteer: boolean }): ReactNode {
  const { id: batchId, source, state, applier, recordsDone, counts } = batch;
  const { matched = 0, conflicting = 0, birth_date_differs: differing = 0 } = counts;
  const toApply = matched + conflicting + differing;
  const button = (command: 'applyFile' | 'cancel', submit: string, done: string): ReactNode =>
    canSteer && (
      <CommandForm
        command={`ssaFiles.${command}`}
        defaults={{ batchId }}
        secondary={command === 'cancel'}
        {...{ submit, done }}
      />
    );
  const cancel = button('cancel', applier ? 'Stop, and keep what is applied' : 'Cancel this file', 'It is cancelled.');

  switch (state) {
    case 'reading':
    case 'applying':
      return (
        <>
          {applier ? (
            <JobProgress doing="Applying the file" done={recordsDone} total={toApply} of="records" />
          ) : (
            <JobProgress doing="Checking the file" done={batch.recordsRead} of="lines" />
          )}
          {cancel}
        </>
      );
    case 'stopped':
      return (
        <Interrupted what="file" resume={canSteer && { command: 'ssaFiles.resume', defaults: { batchId } }}>
          {cancel}
        </Interrupted>
      );
    case 'refused':
      return (
        <Alert tone="bad" title="Nothing was applied from this file">
          <p>{batch.refusal}</p>
          {canSteer && <Link href={`/imports/ssa/new/${source}`}>Upload another file</Link>}
        </Alert>
      );
    case 'cancelled':
      return (
        <Alert tone="neutral" title="This file was cancelled">
          {applier
            ? `It had been through ${formatCount(recordsDone, 'record')}, and those stay. To apply the rest, upload it again.`
            : 'Nothing was applied. A file that is not applied within 7 days is cancelled too.'}
        </Alert>
      );
    case 'checked':
      return (
        <Section title="The file is whole" lead="It agrees with its control totals. Nothing has changed yet.">
          <Card>
            <Figures batch={batch} />
            <p>
              Applying records each person’s benefit, and cannot be undone.{' '}
              {source === 'sdx' && 'Anyone on SSI Medicaid whose SSI has ended is re-determined at once. '}A reported
              death goes to the worker to confirm, and stops nothing.
            </p>
            <div className="cw-steer">
              {toApply > 0 && button('applyFile', 'Apply this file', 'Applying has started.')}
              {cancel}
            </div>
          </Card>
        </Section>
      );
    case 'applied':
      return (
        <Section title="What was done" lead={`Applied by ${applier ?? ''}.`}>
          <Card>
            <Figures batch={batch} />
          </Card>
        </Section>
      );
  }
}
