import { lockCases } from '#server/cases/case-scope';
import {
  caseIdsOf,
  findIdentityConflicts,
  householdsLeft,
  householdsLosingDuplicate,
  loadRecords,
  type Membership,
  type Pair,
  type Records,
} from '#server/cases/merge-candidates';
import { mergeRecords } from '#server/cases/merge-records';
import { findCoverageConflicts, finishMergedWork, handOverCoverage } from '#server/medicaid/merge-coverage';
import type { Actor } from '#server/platform/access';
import { audit, auditView } from '#server/platform/audit';
import { db, type Tx } from '#server/platform/database';
import { conflict } from '#server/platform/refusal';
import { agreementConflict, moveAgreements } from '#server/subsidies/merge-people';
import { renameInWork } from '#server/work/work-items';

export interface MergePreview extends Records {
  /** While there are any, the merge is refused. */
  conflicts: string[];
  householdsLeft: Membership[];
}

export async function previewMerge(actor: Actor, pair: Pair, path: string): Promise<MergePreview> {
  const records = await loadRecords(db(), actor, pair);
  for (const { personId, memberships } of [records.survivor, records.duplicate])
    for (const { caseId } of memberships) await auditView(actor, path, caseId, personId);
  const conflicts = await Promise.all([
    findIdentityConflicts(db(), pair),
    findCoverageConflicts(db(), pair),
    agreementConflict(db(), pair.duplicateId, pair.survivorId),
  ]);
  return { ...records, conflicts: conflicts.flatMap((each) => each ?? []), householdsLeft: householdsLeft(records) };
}

/** Their cases must be known before they can be locked, so the records are read again under the locks. */
async function lockRecords(tx: Tx, actor: Actor, pair: Pair): Promise<Records> {
  const locked = caseIdsOf(await loadRecords(tx, actor, pair));
  await lockCases(tx, locked);
  await tx.$executeRaw`SELECT FROM "Person" WHERE id IN (${pair.survivorId}, ${pair.duplicateId}) ORDER BY id FOR UPDATE`;
  const records = await loadRecords(tx, actor, pair);
  if (caseIdsOf(records).some((caseId) => !locked.includes(caseId)))
    throw conflict('lost-race', 'One of these people has just joined another case. Compare them again.');
  return records;
}

/** Links the duplicate to the survivor. Signed determinations, notices and past facts stay as they were written. */
export async function mergePeople(
  tx: Tx,
  actor: Actor,
  input: Pair & { reason: string },
): Promise<{ personId: string; duplicateId: string; homeCaseId: string }> {
  const { survivorId, duplicateId, reason } = input;
  const records = await lockRecords(tx, actor, input);
  const [identity] = await findIdentityConflicts(tx, input);
  if (identity) throw conflict('identity-conflict', identity);
  const [coverage] = await findCoverageConflicts(tx, input);
  if (coverage) throw conflict('coverage-conflict', coverage);

  const caseIds = caseIdsOf(records);
  await moveAgreements(tx, duplicateId, survivorId);
  await handOverCoverage(tx, input, () => mergeRecords(tx, actor.staffId, records));
  await renameInWork(tx, caseIds, duplicateId, survivorId);
  await finishMergedWork(
    tx,
    householdsLosingDuplicate(records).map(({ caseId }) => caseId),
  );

  const merged = { personId: survivorId, duplicateId };
  await audit(
    tx,
    caseIds.map((caseId) => ({
      action: 'supervision.merged',
      actorId: actor.staffId,
      subject: { caseId, ...merged },
      reason,
    })),
  );
  const home = records.survivor.memberships.find(({ leftOn }) => !leftOn);
  return { ...merged, homeCaseId: home?.caseId ?? caseIds.at(-1) ?? '' };
}
