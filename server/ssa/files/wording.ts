import type { SsaBatchState } from '#server/platform/generated/enums';
import { interruptedStatus, type Status } from '#server/platform/tone';
import type { FileSource } from './fields';

export const sourceLeads: Record<FileSource, string> = {
  sdx: 'Who receives SSI. When SSI ends for someone on SSI Medicaid, their change report opens by itself.',
  bendex: 'Who receives Social Security retirement, survivor’s or disability benefits, and how much.',
};

/** `stopped` is a batch whose job has failed. */
export const batchStates: Record<SsaBatchState | 'stopped', Status> = {
  reading: { label: 'Checking', tone: 'running' },
  checked: { label: 'Ready to apply', tone: 'attention' },
  applying: { label: 'Applying', tone: 'running' },
  applied: { label: 'Applied', tone: 'good' },
  refused: { label: 'Not loaded', tone: 'bad' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
  stopped: interruptedStatus,
};

/** Why a record is not applied. */
export const unapplied = {
  no_match: { label: 'Nobody has this SSN', next: 'Nothing, unless the person should have a case here.' },
  several: { label: 'Several people have this SSN', next: 'A supervisor merges the people, or corrects an SSN.' },
  birth_date_differs: { label: 'Birth date differs', next: 'Applying the file asks the worker to check the SSN.' },
  conflicting: { label: 'Records disagree', next: 'Applying the file asks the worker which record holds.' },
  unreadable: { label: 'Cannot be read', next: 'Check the layout.' },
};

export type RecordOutcome = 'matched' | keyof typeof unapplied;

export type Counts = Partial<
  Record<RecordOutcome | 'endings' | 'deaths' | 'changed' | 'unchanged' | 'outdated', number>
>;
