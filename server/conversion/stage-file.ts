import type { Actor } from '#server/platform/access';
import { addCounts } from '#server/platform/counts';
import { db, newId, type Tx } from '#server/platform/database';
import { type JobKind, oweJobs } from '#server/platform/jobs/job';
import { isRefusal } from '#server/platform/refusal';
import { claimUpload, deleteUpload, openUpload } from '#server/platform/uploads/uploads';
import { findBatch, isImportOn, lockStagingBatch, requireNoFileInProgress, whileSwitchedOff } from './batches';
import type { Mapping } from './export/mapping';
import { type Export, readExport, unknownHeadings, type Unread } from './export/read-export';
import { inTextOrder } from './export/record';
import { type OutcomeCounts, requireReferences, stageRecords } from './stage-records';

const RECORDS_PER_CHUNK = 250;

/** One child's records stay in one chunk, so that they are checked against each other whatever the file's order. */
function* chunksOf({ references, childOf }: Export): Generator<string[]> {
  const byChild = references
    .map((reference) => ({ reference, child: childOf(reference) || reference }))
    .sort((a, b) => inTextOrder(a.child, b.child));
  let chunk: string[] = [];
  for (const [index, { reference, child }] of byChild.entries()) {
    chunk.push(reference);
    // Past twice the size, the ids are a placeholder and not one child's.
    if (chunk.length < RECORDS_PER_CHUNK * (child === byChild[index + 1]?.child ? 2 : 1)) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

/** The count of records done moves in each chunk's own transaction, so a worker that starts over skips those. */
async function stageChunks(deliveryId: string, batchId: string, file: Export): Promise<void> {
  const where = { id: deliveryId };
  let position = 0;
  for (const references of chunksOf(file)) {
    const records = references.map(file.read);
    await db().$transaction(async (tx) => {
      const batch = await lockStagingBatch(tx, batchId);
      const { done, counts: before } = await tx.conversionDelivery.findUniqueOrThrow({ where });
      if (done !== position) return;
      const counts = addCounts(before as OutcomeCounts, await stageRecords(tx, batch, records));
      await tx.conversionDelivery.update({
        where,
        data: { counts, done: done + records.length, total: file.references.length },
      });
    });
    position += records.length;
  }
}

interface Ending {
  unread?: Unread;
  refusal?: string;
}

async function readAndStage(deliveryId: string, batchId: string, uploadId: string, mapping: Mapping): Promise<Ending> {
  let unread: Unread | undefined;
  try {
    const file = await readExport(await openUpload(uploadId), mapping);
    unread = file.unread;
    requireReferences(file, 'row');
    await stageChunks(deliveryId, batchId, file);
    return { unread };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (error.code === 'upload-headings') {
      unread = { headings: await unknownHeadings(await openUpload(uploadId), mapping), codes: [], misplaced: [] };
    }
    return { unread, refusal: error.message };
  }
}

async function endDelivery(tx: Tx, id: string, { unread, refusal }: Ending): Promise<void> {
  const { uploadId } = await tx.conversionDelivery.findUniqueOrThrow({ where: { id } });
  const mayBeMapped = unread && unread.headings.length + unread.codes.length > 0;
  if (uploadId && !mayBeMapped) await deleteUpload(tx, uploadId);
  await tx.conversionDelivery.update({
    where: { id },
    data: {
      state: refusal ? 'refused' : 'staged',
      refusal: refusal ?? null,
      uploadId: mayBeMapped ? uploadId : null,
      ...(unread && { unread: { ...unread } }),
    },
  });
}

export const stageFileJob: JobKind<Ending | 'switched-off' | 'ended'> = {
  name: 'conversion.stage-file',
  queue: 'bulk',
  // Unpacking a large workbook leaves no time to renew a shorter lease.
  leaseSeconds: 90,
  async prepare(id) {
    if (!isImportOn()) return 'switched-off';
    const { state, batchId, uploadId } = await db().conversionDelivery.findUniqueOrThrow({ where: { id } });
    if (state !== 'staging' || !uploadId) return 'ended';
    return readAndStage(id, batchId, uploadId, (await findBatch(db(), batchId)).mapping);
  },
  async run(tx, id, ending) {
    if (ending === 'switched-off') return whileSwitchedOff;
    if (ending !== 'ended') await endDelivery(tx, id, ending);
    return 'done';
  },
  onTerminalFailure: (tx, id) =>
    endDelivery(tx, id, {
      refusal: 'Checking kept failing on our side. Tell whoever runs Casewright, then upload the file again.',
    }),
};

/** The caller holds the batch's lock. */
export async function deliverFile(
  tx: Tx,
  actor: Actor,
  file: { batchId: string; uploadId: string; fileName: string },
): Promise<void> {
  await requireNoFileInProgress(tx, file.batchId);
  const id = newId();
  await tx.conversionDelivery.create({ data: { id, senderId: actor.staffId, state: 'staging', ...file } });
  await oweJobs(tx, stageFileJob, [id]);
}

export async function stageFile(
  tx: Tx,
  actor: Actor,
  { batchId, uploadId }: { batchId: string; uploadId: string },
): Promise<{ batchId: string; uploadId: string }> {
  await lockStagingBatch(tx, batchId);
  const { fileName } = await claimUpload(tx, actor, uploadId);
  await deliverFile(tx, actor, { batchId, uploadId, fileName });
  return { batchId, uploadId };
}
