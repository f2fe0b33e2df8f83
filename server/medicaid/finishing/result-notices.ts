import { type HouseholdRecord, namesIn } from '#server/cases/households';
import type { NoticeDraft } from '#server/notices/issue-notices';
import type { Ruleset } from '#server/rules/ruleset';
import { kindOf } from '../classes';
import type { CoverageChange } from '../coverage-spans';
import type { HouseholdResult } from '../decide-periods';
import type { Histories, History } from '../histories';
import type { Span } from '../plan-coverage';
import { isAdverse } from '../standing';
import type { Result } from './closures';
import { type News, reprieveLetter, resultLetter } from './letters/result-letter';

/** Whether an open-ended class is new, starts earlier, or has been renewed. */
function hasGained({ before, after }: CoverageChange): boolean {
  return after.some(({ coa, startsOn, endsOn, periodEndsOn }) => {
    if (endsOn) return false;
    const held = before.find((span) => span.coa === coa && span.startsOn === startsOn && !span.endsOn);
    return !held || (!!held.periodEndsOn && !!periodEndsOn && periodEndsOn > held.periodEndsOn);
  });
}

function takenOverIn({ before, after }: CoverageChange): Span[] {
  const isOpenQTrack = (span: Span): boolean => kindOf(span) === 'q_track' && !span.endsOn;
  return after.some(isOpenQTrack) ? [] : before.filter(isOpenQTrack);
}

/** Full coverage that was approved, and of which no day now stands. Ex Parte is meant to give way, and was no mistake. */
function undoneIn({ before, after }: CoverageChange): Span[] {
  return before.filter(
    (span) =>
      kindOf(span) === 'full' && span.coa !== 'EX_PARTE' && !span.endsOn && !after.some(({ coa }) => coa === span.coa),
  );
}

function isNewDenial({ standing, outcome }: Result, head?: History['head']): boolean {
  return (
    standing === 'denied' && (!head || head.standing === 'needs_information' || head.spendDown !== outcome.spendDown)
  );
}

/** What a household is told without a worker. An unchanged result is no news, and an adverse one waits for its confirmation. */
export function resultNotices(
  ruleset: Ruleset,
  { household, latest, coverage, closures }: HouseholdResult & { household: HouseholdRecord },
  histories: Histories,
): NoticeDraft[] {
  const held = closures.filter(
    ({ from, closure }) => from === 'in_force' && closure.state === 'held' && closure.spans.length > 0,
  );
  const news = latest.flatMap((result): News[] => {
    const { personId, standing } = result;
    const change = coverage.find((each) => each.personId === personId);
    const closure = closures.find((each) => each.closure.personId === personId)?.closure;
    const cancelsClosure = closure?.state === 'cancelled' && closure.spans.length > 0;
    if (!change || isAdverse(standing) || closure?.state === 'held') return [];
    const takenOver = result.outcome.fullCoverage ? takenOverIn(change) : [];
    const isNews =
      cancelsClosure || takenOver.length > 0 || hasGained(change) || isNewDenial(result, histories.get(personId)?.head);
    return isNews ? [{ result, change, cancelsClosure, takenOver, undone: undoneIn(change) }] : [];
  });
  if (news.length + held.length === 0) return [];

  const about = { caseId: household.caseId, ruleset, nameOf: namesIn(household) };
  return [
    ...(news.length > 0 ? [resultLetter(about, news)] : []),
    ...(held.length > 0
      ? [
          reprieveLetter(
            about,
            held.map(({ closure }) => closure),
            'held',
          ),
        ]
      : []),
  ];
}
