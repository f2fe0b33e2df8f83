import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, firstValues, me, type Page } from '#app/server-api';
import { CommandForm } from '#components/form/command-form';
import { Questions } from '#components/form/questions';
import { SupervisorFrame } from '#components/supervisor/supervisor-frame';
import { Alert } from '#components/ui/alert';
import { Card, Section } from '#components/ui/headings';
import type { Fields } from '#server/platform/fields';
import { formatCount } from '#server/platform/format';
import { reassignmentFields } from '#server/supervision/fields';

export const metadata: Metadata = { title: 'Reassign cases' };

export default async function Reassign({ searchParams }: Page): Promise<ReactNode> {
  const [workers, { permissions }, { moved, to }] = await Promise.all([
    api.supervision.workers(),
    me(),
    firstValues(searchParams),
  ]);
  const options = (chosen: typeof workers): Record<string, string> =>
    Object.fromEntries(
      chosen.map(({ id, name, unit, active, cases }) => [
        id,
        `${name} (${active ? '' : 'deactivated, '}${cases === null ? `${unit} unit` : formatCount(cases, 'case')})`,
      ]),
    );
  const fields: Fields = {
    fromId: { type: 'choice', label: 'Take from', options: options(workers.filter(({ cases }) => cases)) },
    toId: { type: 'choice', label: 'Give to', options: options(workers.filter(({ canReceive }) => canReceive)) },
    ...reassignmentFields,
  };
  const receiver = workers.find(({ id }) => id === to);

  return (
    <SupervisorFrame permissions={permissions} tab="/reassign">
      {receiver && Number(moved) > 0 && (
        <Alert tone="good">
          You gave {formatCount(Number(moved), 'case')} to {receiver.name}.
        </Alert>
      )}
      <Section
        title="Reassign cases"
        lead="Open work goes with each case, and keeps its deadline. Once a case goes to another unit, only that unit can give it back."
      >
        <Card>
          <CommandForm
            // A new form, with a new request id, once the caseloads have changed.
            key={workers.map(({ cases }) => cases).join('')}
            command="supervision.reassign"
            defaults={{ fromId: '', toId: '', which: 'listed', caseNumbers: '', reason: '' }}
            submit="Reassign"
            then="/supervisor/reassign?moved=:cases&to=:workerId"
            done="Reassigned."
          >
            <Questions fields={fields} />
          </CommandForm>
        </Card>
      </Section>
    </SupervisorFrame>
  );
}
