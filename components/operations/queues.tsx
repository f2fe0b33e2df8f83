import type { ReactNode } from 'react';
import { formatCount, formatList } from '#server/platform/format';
import type { QueueName } from '#server/platform/jobs/job';
import type { Output } from '../api';
import { Alert } from '../ui/alert';
import { Card, Section } from '../ui/headings';
import { Link } from '../ui/link';
import { Table } from '../ui/table';
import { Tag } from '../ui/tag';

const STALLED_SECONDS = 300;

function waitText(seconds: number | null): string {
  if (seconds === null) return 'None waiting';
  if (seconds < 120) return formatCount(seconds, 'second');
  return seconds < 7200
    ? formatCount(Math.floor(seconds / 60), 'minute')
    : formatCount(Math.floor(seconds / 3600), 'hour');
}

/** Where a queue's failing and held jobs can be seen to. */
const homes: Partial<Record<QueueName, string>> = { ssa: '/operations/screening', partners: '/operations/partners' };

const figure = (count: number): string => count.toLocaleString('en-US');

export function Queues({ queues, failingKinds }: Output<'operations.queues'>): ReactNode {
  const stalled = queues.filter(
    ({ running, oldestDueSeconds }) => !running && (oldestDueSeconds ?? 0) > STALLED_SECONDS,
  );
  return (
    <>
      {stalled.length > 0 && (
        <Alert tone="bad" title="Jobs are waiting, and nothing is running them">
          Ask whoever runs Casewright to check the worker processes and Redis. Nothing is lost meanwhile.
        </Alert>
      )}
      {failingKinds.length > 0 && (
        <Alert tone="attention" title="Some jobs kept failing in the last day">
          More than ten failed within an hour: {formatList(failingKinds)}. Open one of the dead letters below to see
          why.
        </Alert>
      )}
      <Section title="Queues">
        <Card>
          <Table
            caption="Queues"
            headings={['Queue', 'Waiting', 'Longest wait', 'Running', 'Will try again', 'On hold', 'Dead letters']}
            rows={queues.map(({ name, label, due, oldestDueSeconds, running, retrying, paused, dead }) => ({
              id: label,
              cells: [
                homes[name] ? (
                  <Link key="name" href={homes[name]}>
                    {label}
                  </Link>
                ) : (
                  label
                ),
                ...[figure(due), waitText(oldestDueSeconds), figure(running), figure(retrying), figure(paused)],
                dead > 0 ? <Tag key="dead" label={figure(dead)} tone="bad" /> : '0',
              ],
            }))}
          />
        </Card>
      </Section>
    </>
  );
}
