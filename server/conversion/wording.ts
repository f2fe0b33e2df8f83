import { formatMoney } from '#server/platform/format';
import type { ConversionRecordState, ConversionSource, ConversionState } from '#server/platform/generated/enums';
import { interruptedStatus, type Status } from '#server/platform/tone';
import { programs, type SubsidyProgram } from '#server/subsidies/policy';
import type { Batch } from './batches';
import type { Finding } from './checks/findings';
import { sourceNames } from './fields';

const batchStatuses: Record<ConversionState, Status> = {
  staging: { label: 'In review', tone: 'attention' },
  finalizing: { label: 'Finalizing', tone: 'running' },
  finalized: { label: 'Finalized', tone: 'good' },
  aborted: { label: 'Aborted', tone: 'neutral' },
};

export function batchStatus({ state, setback }: Pick<Batch, 'state' | 'setback'>): Status {
  return setback === 'stopped' ? interruptedStatus : batchStatuses[state];
}

export const recordStatuses: Record<ConversionRecordState, Status> = {
  rejected: { label: 'Rejected', tone: 'bad' },
  staged: { label: 'Staged', tone: 'good' },
  materialized: { label: 'Imported', tone: 'good' },
  replayed: { label: 'Imported earlier', tone: 'neutral' },
  withdrawn: { label: 'Withdrawn', tone: 'attention' },
  released: { label: 'Not imported', tone: 'neutral' },
  superseded: { label: 'Replaced', tone: 'neutral' },
};

/** What became of a record that was sent, as in “3 newly staged”. */
export const outcomeLabels = {
  staged: 'newly staged',
  superseding: 'replaced',
  unchanged: 'unchanged',
  replayed: 'imported earlier',
  rejected: 'rejected',
  conflict: 'in conflict with another batch',
} as const;

export function programName(program: SubsidyProgram | null): string {
  return program ? programs[program].name : 'Program not known';
}

export function moneyOrBlank(cents: number | null): string {
  return cents === null ? 'Not given' : formatMoney(cents);
}

export function batchName({ source, number }: { source: ConversionSource; number: number }): string {
  return `${sourceNames[source]} batch ${number}`;
}

export function whereIs({ row, column }: Finding): string {
  return column ? `row ${row}, ${column}` : `row ${row}`;
}
