// What the guided form starts from: the draft, else the current determination, else what the case already says.
import { requireCase } from '#server/cases/case-scope';
import { factsOn } from '#server/cases/facts';
import { loadHousehold, type MemberRecord } from '#server/cases/households';
import type { Actor } from '#server/platform/access';
import { db, type Tx } from '#server/platform/database';
import type { IsoDate } from '#server/platform/dates';
import { toTyped } from '#server/platform/field-text';
import { fullName } from '#server/platform/format';
import { currentBenefitFacts } from '#server/ssa/benefit-facts';
import type { BenefitFact } from '#server/ssa/benefits';
import { type EpisodeRecord, episodesOfCase } from './episodes';
import { allPersonFields, childFields } from './fields';
import type { Draft } from './schema';
import { SCREENING_REVIEW } from './wording';

export interface FormChild {
  episodeId: string;
  childId: string;
  name: string;
  removedOn: IsoDate;
  isDetermined: boolean;
}

export interface StartingForm {
  caseId: string;
  /** Both are in the order of `answers`. */
  people: { id: string; name: string }[];
  episodes: FormChild[];
  answers: Draft;
}

function familyOf({ childId, removedOn }: EpisodeRecord, members: MemberRecord[]): object {
  const parentsOf = (member?: MemberRecord): string[] =>
    factsOn(member?.facts ?? [], removedOn).relationships?.parentIds ?? [];
  const parentIds = parentsOf(members.find(({ personId }) => personId === childId));
  const siblings = members.filter(
    (member) => member.personId !== childId && parentsOf(member).some((id) => parentIds.includes(id)),
  );
  return { parentIds, siblingIds: siblings.map(({ personId }) => personId) };
}

/** Older answers may name a record that has since been merged into another. */
function withSurvivors<Value>(value: Value, members: MemberRecord[]): Value {
  const survivors = new Map(members.flatMap(({ personId, mergedIds = [] }) => mergedIds.map((id) => [id, personId])));
  return JSON.parse(JSON.stringify(value), (_key, item: unknown) => survivors.get(item as string) ?? item) as Value;
}

/** Unscoped: the caller has checked access. */
export async function startingForm(tx: Tx, caseId: string): Promise<StartingForm> {
  const household = await loadHousehold(tx, caseId);
  const stored = await episodesOfCase(tx, caseId);
  const saved = await tx.iveDraft.findUnique({ where: { caseId } });
  const reviews = await tx.workItem.count({ where: { subjectId: caseId, kind: SCREENING_REVIEW, finishedOn: null } });
  const members = [...new Map(household.members.map((member) => [member.personId, member])).values()];
  const [episodes, draft] = withSurvivors([stored, (saved?.answers ?? null) as Draft | null] as const, members);
  // Ids sort by time, and the answers signed last are the ones to start from.
  const signedHome = episodes
    .flatMap(({ determination }) => determination ?? [])
    .sort((a, b) => b.id.localeCompare(a.id))
    .flatMap(({ input }) => input.home);
  const isUnsettled = ({ determination }: EpisodeRecord): boolean =>
    (determination?.output.status ?? 'pending') === 'pending';
  const isForAll = reviews > 0 || !episodes.some(isUnsettled);

  return {
    caseId,
    people: members.map((member) => ({ id: member.personId, name: fullName(member) })),
    episodes: episodes.map(({ episodeId, childId, name, removedOn, determination }) => ({
      episodeId,
      childId,
      name,
      removedOn,
      isDetermined: !!determination,
    })),
    answers: {
      people: members.map(({ personId }) => ({
        personId,
        ...toTyped(allPersonFields, signedHome.find((person) => person.personId === personId)?.attested ?? {}),
        ...draft?.people.find((person) => person.personId === personId),
      })),
      children: episodes.map((episode) => ({
        episodeId: episode.episodeId,
        include: isForAll ? episode.isLatest : isUnsettled(episode),
        ...toTyped(childFields, { ...(episode.determination?.input.attested ?? familyOf(episode, members)) }),
        ...draft?.children.find(({ episodeId }) => episodeId === episode.episodeId),
      })),
    },
  };
}

export interface FormView extends StartingForm {
  /** What Social Security has reported, to show beside the questions about income. */
  benefits: BenefitFact[];
}

export async function readForm(actor: Actor, { caseId }: { caseId: string }): Promise<FormView> {
  await requireCase(db(), actor, caseId);
  const form = await startingForm(db(), caseId);
  return {
    ...form,
    benefits: await currentBenefitFacts(
      db(),
      form.people.map(({ id }) => id),
    ),
  };
}
