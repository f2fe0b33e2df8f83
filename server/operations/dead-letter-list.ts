import { z } from 'zod';
import { formatInstant } from '#server/platform/clock';
import { sql } from '#server/platform/database';
import type { QueueName } from '#server/platform/jobs/job';
import { jobLabel, queueLabels } from '#server/platform/jobs/job-labels';
import { defineList } from '#server/platform/lists';
import { explainFailure } from './explain-failure';

interface DeadLetter {
  id: string;
  queue: QueueName;
  kind: string;
  cause: string;
  endedAt: string;
}

export const deadLetterList = defineList(z.object({}), {
  name: 'dead-letters',
  rows: () => sql`SELECT id, queue, kind, cause, "endedAt" FROM "Job" WHERE state = 'failed_terminal'`,
  columns: [
    { heading: 'Job', sortBy: 'kind', text: (job) => jobLabel(job.kind), href: ({ id }) => `/operations/jobs/${id}` },
    { heading: 'Failed', sortBy: 'endedAt', text: (job: DeadLetter) => formatInstant(job.endedAt) },
    { heading: 'Queue', sortBy: 'queue', text: (job) => queueLabels[job.queue] },
    { heading: 'Problem', sortBy: 'cause', text: (job) => explainFailure(job.cause) },
  ],
  filters: {
    queue: {
      label: 'Queue',
      options: Object.fromEntries(
        Object.entries(queueLabels).map(([name, label]) => [name, { label, where: () => sql`queue = ${name}` }]),
      ),
    },
  },
  defaultSort: '-endedAt',
});
