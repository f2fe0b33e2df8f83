import { today } from '#server/platform/clock';
import { addDays } from '#server/platform/dates';
import type { WorkKind } from '#server/platform/module';
import type { NewWork } from '#server/work/work-items';

/** Casewright's own target, not a policy deadline. */
const DAYS_TO_ACT = 10;

function screeningWork(name: string, label: string, dismissedBy?: WorkKind['dismissedBy']): WorkKind {
  return { name, label, dismissedBy, href: ({ caseId }) => `/cases/${caseId ?? ''}/screening` };
}

// The subject of these is the exception.
export const exceptionReview: WorkKind = {
  name: 'ssa-exception-review',
  label: 'Review a screening exception',
  href: ({ caseId, personId }) => `/cases/${caseId ?? ''}/screening/members/${personId ?? ''}/review`,
};
export const ssnFollowUp = screeningWork('ssa-ssn-follow-up', 'Follow up on a missing SSN', 'worker');

// The subject of these is the person.
export const exceptionRejected = screeningWork('ssa-exception-rejected', 'Screening exception rejected', 'worker');
export const identityMismatch = screeningWork('ssa-mismatch', 'Details differ from Social Security’s', 'worker');
export const deathLead = screeningWork('ssa-death-lead', 'Social Security reports a death', 'worker');
export const unclearBenefit = screeningWork(
  'ssa-unclear-benefit',
  'Confirm a benefit that is not being paid',
  'worker',
);

export const workKinds = [exceptionReview, ssnFollowUp, exceptionRejected, identityMismatch, deathLead, unclearBenefit];

export function workAbout({ caseId, personId }: { caseId: string; personId: string }): NewWork {
  return { subjectId: personId, program: 'child_welfare', caseId, personId, dueOn: addDays(today(), DAYS_TO_ACT) };
}
