import type { Pair } from '#server/cases/merge-candidates';
import { today } from '#server/platform/clock';
import { insertRows, newId, type NewRow, selectRows, sql, type Tx } from '#server/platform/database';
import { finishWork } from '#server/work/work-items';
import { loadSituation } from './finishing/situation';
import { settleReports } from './settle-reports';
import { applicationWork } from './work-kinds';

const coverageConflicts = {
  overlap: 'Both records have Medicaid today or later. Close one record’s coverage, and merge after its last day.',
  ending:
    'The duplicate’s Medicaid is about to end, and that can still be appealed. Keep that record instead, or merge after its last day.',
  unfinished: 'A change report on the duplicate’s case is not finished. Finish it first.',
};

/** Why two records' Medicaid cannot yet become one person's, each with what to do about it. */
export async function findCoverageConflicts(tx: Tx, { survivorId, duplicateId }: Pair): Promise<string[]> {
  const found = await selectRows<{ name: keyof typeof coverageConflicts }>(
    tx,
    sql`WITH ahead AS (
          SELECT *, daterange("startsOn", "endsOn", '[]') AS days FROM "CoverageSpan"
          WHERE "personId" IN (${survivorId}, ${duplicateId}) AND NOT replaced AND coalesce("endsOn" >= ${today()}::date, TRUE))
        SELECT 'overlap' AS name FROM ahead a JOIN ahead b ON a."personId" < b."personId" AND a.kind = b.kind AND a.days && b.days
        UNION SELECT 'ending' FROM ahead WHERE "personId" = ${duplicateId} HAVING bool_and("endsOn" IS NOT NULL)
        UNION SELECT 'unfinished' FROM "ChangeReport" JOIN "Member" m USING ("caseId")
          WHERE m."personId" = ${duplicateId} AND state <> 'completed'
        ORDER BY name DESC`,
  );
  return found.map(({ name }) => coverageConflicts[name]);
}

/**
 * Voids the duplicate's spans and gives the survivor every day of them that they lack; where both were covered in the
 * past, the survivor's class stands. `merge` runs between the two, so that the coverage feed reports each under the
 * legacy id that its person has at the time.
 */
export async function handOverCoverage(
  tx: Tx,
  { survivorId, duplicateId }: Pair,
  merge: () => Promise<void>,
): Promise<void> {
  const pieces = await selectRows<Omit<NewRow<'CoverageSpan'>, 'id' | 'personId'>>(
    tx,
    sql`WITH voided AS (SELECT * FROM "CoverageSpan" WHERE "personId" = ${duplicateId} AND NOT replaced)
        SELECT kind, coa, "periodEndsOn", "determinationId", lower(piece) AS "startsOn", upper(piece) - 1 AS "endsOn"
        FROM voided, unnest(datemultirange(daterange("startsOn", "endsOn", '[]')) - (
          SELECT coalesce(range_agg(daterange("startsOn", "endsOn", '[]')), '{}') FROM "CoverageSpan"
          WHERE "personId" = ${survivorId} AND kind = voided.kind AND NOT replaced)) piece`,
  );
  await tx.coverageSpan.updateMany({ where: { personId: duplicateId, replaced: false }, data: { replaced: true } });
  await merge();
  await insertRows(
    tx,
    'CoverageSpan',
    pieces.map((piece) => ({ ...piece, id: newId(), personId: survivorId })),
  );
}

/** Finishes what was owed only for a record that has now left these cases. Whoever is left is determined again. */
export async function finishMergedWork(tx: Tx, caseIds: readonly string[]): Promise<void> {
  for (const caseId of caseIds) {
    const { ruleset, owed, household } = await loadSituation(tx, caseId);
    if (owed.length === 0) await settleReports(tx, ruleset, [{ caseId, owed, wasWaiting: true }]);
    if (household.members.every(({ leftOn }) => leftOn)) await finishWork(tx, applicationWork, [caseId]);
  }
}
