import type { Block, NoticeSection } from '#server/notices/content';
import type { NoticeDraft } from '#server/notices/issue-notices';
import { addDays } from '#server/platform/dates';
import { classesOfAssistance } from '../../classes';
import type { CoverageChange } from '../../coverage-spans';
import { explain } from '../../eligibility/explain';
import type { Span } from '../../plan-coverage';
import type { Closure, Result } from '../closures';
import { type About, letter, policyOf, reasonsAgainst, type Writer } from './writer';

export interface News {
  result: Result;
  change: CoverageChange;
  cancelsClosure: boolean;
  /** The Q-track class that full Medicaid has taken over from. */
  takenOver: Span[];
  /** An earlier approval that this one replaces from its first day. */
  undone: Span[];
}

/** The open-ended spans that a result approves. */
export function approvedSpans({ outcome }: Result, coverage: readonly Span[]): Span[] {
  return coverage.filter(
    ({ coa, endsOn }) => !endsOn && (coa === outcome.fullCoverage?.coa || coa === outcome.qTrack?.coa),
  );
}

export function approval(
  { say, date, classNames }: Writer,
  name: string,
  span: Span,
  coverage: readonly Span[] = [],
): Block[] {
  const { kind, breadth } = classesOfAssistance[span.coa];
  const approved = breadth === classesOfAssistance.SSI.breadth ? say.approvedInFull : say.approved;
  const before = coverage.filter(
    ({ coa, endsOn }) => endsOn === addDays(span.startsOn, -1) && classesOfAssistance[coa].kind === kind,
  );
  const more = [
    before.length > 0 && say.noGap(classNames(before)),
    kind === 'q_track' && say.paysMedicare,
    span.periodEndsOn && say.review(date(span.periodEndsOn)),
  ].filter(Boolean);
  return [
    { strong: approved(name, classNames([span]), date(span.startsOn)) },
    ...(more.length > 0 ? [more.join(' ')] : []),
  ];
}

/** A class that is taken over before it has begun has no last day. */
function takeover({ say, date, classNames }: Writer, taken: readonly Span[], coverage: readonly Span[]): string {
  const endsOn = coverage.find((span) =>
    taken.some(({ coa, startsOn }) => coa === span.coa && startsOn === span.startsOn),
  )?.endsOn;
  return [say.noGap(classNames(taken)), ...(endsOn ? [say.lastDay(date(endsOn))] : [])].join(' ');
}

function sectionsFor(writer: Writer, { result, change, cancelsClosure, takenOver, undone }: News): NoticeSection[] {
  const { ruleset, language, say } = writer;
  const name = writer.nameOf(result.personId);
  if (result.standing === 'denied') {
    const { why, others } = reasonsAgainst(writer, result, []);
    return [{ heading: name, blocks: [{ strong: say.denied(name) }, ...why] }, others];
  }
  const { classes } = explain(ruleset, result.output, language);
  const blocks = approvedSpans(result, change.after).flatMap((span) => {
    const grounds = classes.filter(({ coa }) => coa === span.coa);
    const reasons = grounds.flatMap((tried) => tried.reasons).map((reason) => say.naming(reason, name));
    return [...approval(writer, name, span, change.after), [say.why, ...reasons, policyOf(writer, grounds)].join(' ')];
  });
  if (takenOver.length > 0) blocks.splice(1, 0, takeover(writer, takenOver, change.after));
  if (undone.length > 0) blocks.push(say.replacesApproval(writer.classNames(undone)));
  return [{ heading: name, blocks: cancelsClosure ? [...blocks, say.takesBack] : blocks }];
}

export function resultLetter(about: About, news: readonly News[]): NoticeDraft {
  const isDenial = news.every(({ result }) => result.standing === 'denied');
  const isCorrection = news.some(({ undone }) => undone.length > 0);
  return letter(
    about,
    isDenial ? 'Denial notice' : isCorrection ? 'Corrected notice' : 'Approval notice',
    isDenial ? ['hearing'] : ['duties', 'hearing'],
    (writer) => ({
      title: writer.say.resultTitle,
      sections: news.flatMap((each) => sectionsFor(writer, each)),
    }),
  );
}

/** Says that coverage which was to end does not, for now or for good. */
export function reprieveLetter(
  about: About,
  closures: readonly Closure[],
  why: 'held' | 'appealed' | 'rescinded',
): NoticeDraft {
  return letter(
    about,
    why === 'rescinded' ? 'Corrected notice' : 'Continued coverage notice',
    [],
    ({ say, nameOf, classNames }) => ({
      title: say.reprieveTitle[why],
      sections: closures.map(({ personId, spans }) => ({
        heading: nameOf(personId),
        blocks: [{ strong: say.continues(nameOf(personId), classNames(spans)) }, say.reprieve[why], say.takesBack],
      })),
    }),
  );
}
