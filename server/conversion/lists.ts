import { z } from 'zod';
import { formatInstant } from '#server/platform/clock';
import { sql } from '#server/platform/database';
import { formatDate, formatMonth } from '#server/platform/format';
import type { ConversionRecordState } from '#server/platform/generated/enums';
import { defineList } from '#server/platform/lists';
import type { SubsidyProgram } from '#server/subsidies/policy';
import type { Batch } from './batches';
import { type Finding, findingLabels } from './checks/findings';
import { ofBatch } from './schema';
import { batchName, batchStatus, programName, recordStatuses, whereIs } from './wording';

type BatchRow = Batch & { id: string; openedBy: string; openedAt: string };

export const batchList = defineList(z.object({}), {
  name: 'conversion-batches',
  rows: () => sql`
    SELECT b.id, number, source, state, setback, "snapshotOn", to_char("cutoverMonth", 'YYYY-MM') AS "cutoverMonth", "expectedCount",
      s.name AS "openedBy", "openedAt"
    FROM "ConversionBatch" b JOIN "Staff" s ON s.id = b."openedById"`,
  columns: [
    {
      heading: 'Batch',
      sortBy: 'number',
      text: (batch: BatchRow) => batchName(batch),
      href: (batch) => `/conversion/${batch.id}`,
    },
    {
      heading: 'Status',
      text: (batch) => batchStatus(batch).label,
      tone: (batch) => batchStatus(batch).tone,
    },
    { heading: 'Records', text: (batch) => batch.expectedCount.toLocaleString('en-US') },
    { heading: 'Snapshot', text: (batch) => formatDate(batch.snapshotOn) },
    { heading: 'Cutover', text: (batch) => formatMonth(batch.cutoverMonth) },
    { heading: 'Started', text: (batch) => `${formatInstant(batch.openedAt)}, by ${batch.openedBy}` },
  ],
  defaultSort: '-number',
});

interface RecordRow {
  id: string;
  batchId: string;
  reference: string;
  state: ConversionRecordState;
  program: SubsidyProgram | null;
  findings: Finding[];
  /** Puts what needs attention first. */
  urgency: string;
}

/** The review screen links to its own filters, from the counts. */
export const recordList = defineList(
  ofBatch.extend({ state: z.string().max(50).optional(), code: z.string().max(50).optional() }),
  {
    name: 'conversion-records',
    rows: (_actor, { batchId, state, code }) => sql`
      SELECT id, "batchId", reference, state, program, findings,
        CASE WHEN state = 'rejected' THEN 'a' WHEN codes <> '{}' THEN 'b' ELSE 'c' END || reference AS urgency
      FROM "ConversionRecord" WHERE "batchId" = ${batchId}
        AND ${state ? sql`state::text = ${state}` : sql`state <> 'superseded'`}
        AND ${code ? sql`${code} = ANY(codes) AND state <> 'withdrawn'` : sql`TRUE`}`,
    columns: [
      {
        heading: 'Reference',
        sortBy: 'reference',
        text: (record: RecordRow) => record.reference,
        href: (record) => `/conversion/${record.batchId}/records/${record.id}`,
      },
      {
        heading: 'Status',
        sortBy: 'urgency',
        text: ({ state }) => recordStatuses[state].label,
        tone: ({ state }) => recordStatuses[state].tone,
      },
      { heading: 'Program', text: (record) => programName(record.program) },
      {
        heading: 'Problems and warnings',
        text: ({ findings }) =>
          findings.map((finding) => `${findingLabels[finding.code]} (${whereIs(finding)})`).join('; '),
      },
    ],
    defaultSort: 'urgency',
  },
);
