import type { IsoDate } from '#server/platform/dates';
import { formatDate, formatList } from '#server/platform/format';
import type { PartyRole } from '#server/platform/generated/enums';
import type { Status } from '#server/platform/tone';
import type { Party } from '#server/subsidies/chains';
import { statusLabels } from '#server/subsidies/fields';
import { programs } from '#server/subsidies/policy';
import type { AgreementSummary } from '#server/subsidies/read-agreement';

export function childOf({ names, childId }: AgreementSummary): string {
  return names[childId] ?? 'The child';
}

export function titleOf(agreement: AgreementSummary): string {
  return `${programs[agreement.program].name} for ${childOf(agreement)}`;
}

export function addressOf({ caseId, id }: { caseId: string; id: string }): string {
  return `/cases/${caseId}/subsidies/${id}`;
}

export function namesIn({ names }: AgreementSummary, parties: readonly Party[], role: PartyRole): string {
  return formatList(parties.flatMap((party) => (party.role === role ? (names[party.personId] ?? []) : [])));
}

export const neverStarted: Status = { label: 'Never started', tone: 'neutral' };

/** The latest status may start on a day that has not come. */
export function standingOf({ status, statusSince, firstActiveOn }: AgreementSummary, today: IsoDate): Status {
  if (status === 'terminated' && !firstActiveOn) return neverStarted;
  if (statusSince <= today) return statusLabels[status];
  return {
    label: `${statusLabels[status].label} from ${formatDate(statusSince)}`,
    tone: status === 'active' ? 'running' : 'attention',
  };
}
