import type { ReactNode } from 'react';
import type { JobState } from '#server/platform/generated/enums';
import type { Status } from '#server/platform/tone';
import type { Output } from '../api';
import { CommandForm } from '../form/command-form';
import { Tick } from '../form/controls';
import { Details } from '../ui/details';
import { Card, Section } from '../ui/headings';
import { Link } from '../ui/link';
import { Tag } from '../ui/tag';

type Job = Output<'operations.job'>;

const states: Record<JobState, Status> = {
  pending: { label: 'Waiting', tone: 'running' },
  dispatched: { label: 'Running', tone: 'running' },
  paused: { label: 'On hold', tone: 'attention' },
  succeeded: { label: 'Done', tone: 'good' },
  failed_retryable: { label: 'Will try again', tone: 'attention' },
  failed_terminal: { label: 'Dead letter', tone: 'bad' },
};

export function JobDetails({ job }: { job: Job }): ReactNode {
  const { partner, event } = job;
  const items = [
    { label: 'Status', text: <Tag {...states[job.state]} /> },
    { label: 'Problem', text: job.explanation },
    { label: 'Partner', text: partner && <Link href={`/operations/partners/${partner.id}`}>{partner.name}</Link> },
    { label: 'Queue', text: job.queue },
    { label: 'Attempts', text: String(job.attempts) },
    { label: 'Created', text: job.created },
    { label: 'Next attempt', text: job.state === 'failed_retryable' && job.due },
    { label: 'Ended', text: job.ended },
  ];
  const forEngineers = [
    { label: 'Error class', text: job.cause },
    { label: 'Event type', text: event?.type },
    { label: 'Event content', text: event && JSON.stringify(event.payload) },
    { label: partner ? 'Message id' : 'Record id', text: job.subjectId },
    { label: 'Name in the logs', text: job.kind },
    { label: 'Request id, to search the logs', text: job.requestId },
  ];
  return (
    <Card>
      <Details items={items.filter(({ text }) => text)} />
      <details className="cw-disclosure">
        <summary>Details for whoever runs Casewright</summary>
        <Details items={forEngineers.filter(({ text }) => text)} />
      </details>
    </Card>
  );
}

export function RetryJob({ job: { id, state, partner, subjectId, alike } }: { job: Job }): ReactNode {
  const isDead = state === 'failed_terminal';
  if (!isDead && !(partner && state === 'failed_retryable')) return null;
  return (
    <Section title="Try again" lead="Fix the cause first. The job starts over, with all of its attempts.">
      <Card>
        <CommandForm
          command={isDead ? 'delivery.retry' : 'exchange.retry'}
          defaults={{ jobId: id, messageId: subjectId, alike: false }}
          submit="Retry now"
          done="The job is back in its queue."
        >
          {isDead && alike > 1 && (
            <Tick name="alike">
              Also retry the others that failed in the same way ({(alike - 1).toLocaleString('en-US')})
            </Tick>
          )}
        </CommandForm>
      </Card>
    </Section>
  );
}
