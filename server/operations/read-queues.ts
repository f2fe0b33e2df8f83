import { formatInstant } from '#server/platform/clock';
import { db, selectRows, sql } from '#server/platform/database';
import type { JobState } from '#server/platform/generated/enums';
import { type QueueName, queueNames } from '#server/platform/jobs/job';
import { jobLabel, queueLabels } from '#server/platform/jobs/job-labels';
import { noSuch } from '#server/platform/refusal';
import { explainFailure } from './explain-failure';

export interface Queue {
  name: QueueName;
  due: number;
  running: number;
  retrying: number;
  paused: number;
  dead: number;
  oldestDueSeconds: number | null;
}

export interface Queues {
  queues: (Queue & { label: string })[];
  /** The kinds of job that raised an alert in the last day. */
  failingKinds: string[];
}

export async function readQueues(): Promise<Queues> {
  const [queues, alerts] = await Promise.all([
    selectRows<Queue>(
      db(),
      // Three selects, so that each reads its own partial index and never the finished jobs.
      sql`WITH open AS (
            SELECT queue, state, "dueAt" FROM "Job" WHERE "dueAt" IS NOT NULL
            UNION ALL SELECT queue, state, NULL FROM "Job" WHERE state = 'paused'
            UNION ALL SELECT queue, state, NULL FROM "Job" WHERE state = 'failed_terminal')
          SELECT name, count(*) FILTER (WHERE "dueAt" <= now()) AS due,
            count(*) FILTER (WHERE state = 'dispatched' AND "dueAt" > now()) AS running,
            count(*) FILTER (WHERE state = 'failed_retryable' AND "dueAt" > now()) AS retrying,
            count(*) FILTER (WHERE state = 'paused') AS paused,
            count(*) FILTER (WHERE state = 'failed_terminal') AS dead,
            floor(extract(epoch FROM now() - min("dueAt") FILTER (WHERE "dueAt" <= now()))) AS "oldestDueSeconds"
          FROM unnest(${queueNames}::text[]) WITH ORDINALITY q(name, place) LEFT JOIN open ON queue = name
          GROUP BY name, place ORDER BY place`,
    ),
    selectRows<{ about: string }>(
      db(),
      sql`SELECT DISTINCT about FROM "Alert" WHERE name = 'dead-letters' AND "raisedAt" > now() - interval '1 day' ORDER BY about`,
    ),
  ]);
  return {
    queues: queues.map((queue) => ({ ...queue, label: queueLabels[queue.name] })),
    failingKinds: alerts.map(({ about }) => jobLabel(about)),
  };
}

export interface JobView {
  id: string;
  kind: string;
  label: string;
  queue: string;
  subjectId: string;
  state: JobState;
  attempts: number;
  cause: string | null;
  explanation: string | null;
  requestId: string | null;
  created: string;
  due: string | null;
  ended: string | null;
  /** What it was delivering, which holds only ids and fixed tokens. */
  event: { type: string; payload: unknown } | null;
  /** Set when it was delivering a message to this partner. */
  partner: { id: string; name: string } | null;
  /** Dead letters of this kind and cause, itself included. */
  alike: number;
}

export async function readJob(jobId: string): Promise<JobView> {
  const job = await db().job.findUnique({ where: { id: jobId } });
  if (!job) throw noSuch('job', 'Operations');
  const { id, kind, subjectId, state, attempts, cause, requestId } = job;
  const [event, partner, alike] = await Promise.all([
    db().event.findUnique({ where: { id: subjectId }, select: { type: true, payload: true } }),
    db().partner.findFirst({ where: { messages: { some: { id: subjectId } } }, select: { id: true, name: true } }),
    db().job.count({ where: { state: 'failed_terminal', kind, cause } }),
  ]);
  return {
    id,
    kind,
    subjectId,
    state,
    attempts,
    cause,
    requestId,
    event,
    partner,
    alike,
    label: jobLabel(kind),
    queue: queueLabels[job.queue as QueueName],
    explanation: cause && explainFailure(cause),
    created: formatInstant(job.createdAt),
    due: job.dueAt && formatInstant(job.dueAt),
    ended: job.endedAt && formatInstant(job.endedAt),
  };
}
