import type { Actor } from '../access';
import { newId, type Tx } from '../database';
import { log } from '../log';
import { conflict } from '../refusal';
import { oweJobs, type QueueName } from './job';

const TOLERATED_PER_HOUR = 10;
const RETRY_LIMIT = 5000;

export async function alertOnDeadLetters(tx: Tx, kind: string): Promise<void> {
  // Failures of one kind take turns here, so that two at once cannot raise two alerts.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`dead-letters:${kind}`}))`;
  const raised = await tx.$executeRaw`
    INSERT INTO "Alert" (id, name, about) SELECT ${newId()}, 'dead-letters', ${kind}
    WHERE ${TOLERATED_PER_HOUR} < (
        SELECT count(*) FROM "Job" WHERE state = 'failed_terminal' AND kind = ${kind} AND "endedAt" > now() - interval '1 hour')
      AND NOT EXISTS (
        SELECT FROM "Alert" WHERE name = 'dead-letters' AND about = ${kind} AND "raisedAt" > now() - interval '1 hour')`;
  if (raised) log().error({ alert: 'dead-letters', kind }, 'Jobs of one kind keep failing');
}

/** With `alike`, also retries the others of its kind that failed for the same cause, as after an outage. */
export async function retryDeadLetter(
  tx: Tx,
  _actor: Actor,
  { jobId, alike }: { jobId: string; alike: boolean },
): Promise<{ jobId: string; retried: number }> {
  const job = await tx.job.findFirst({ where: { id: jobId, state: 'failed_terminal' } });
  if (!job) throw conflict('not-a-dead-letter', 'That job is no longer a dead letter. Refresh the list.');
  const { kind, queue, cause, state } = job;
  const others = alike
    ? await tx.job.findMany({ where: { kind, queue, cause, state, id: { not: jobId } }, take: RETRY_LIMIT - 1 })
    : [];
  const subjectIds = [job, ...others].map(({ subjectId }) => subjectId);
  await oweJobs(tx, { name: kind, queue: queue as QueueName }, subjectIds);
  return { jobId, retried: subjectIds.length };
}
