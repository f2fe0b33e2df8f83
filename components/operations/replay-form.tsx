'use client';
import { type ReactNode, useState } from 'react';
import { formatCount } from '#server/platform/format';
import { type Output, send } from '../api';
import { Form, useFormState } from '../form/form';
import { Questions } from '../form/questions';
import { Alert } from '../ui/alert';
import './operations.css';

const fields = { from: { type: 'date', label: 'First day' }, to: { type: 'date', label: 'Last day' } } as const;

/** Counts first. Only the window that was counted can then be replayed. */
export function ReplayForm(): ReactNode {
  const state = useFormState({ from: '', to: '' });
  const [last, setLast] = useState<Output<'delivery.replay'>>();
  const ask = (counted?: object): Promise<void> =>
    state.attempt(async (typed) => {
      setLast(await send('delivery.replay', { ...(counted ?? typed), dryRun: !counted }, crypto.randomUUID()));
    });

  return (
    <Form state={state} onSubmit={() => ask()} failure="That did not go through">
      <div onChange={() => setLast(undefined)}>
        <Questions fields={fields} />
      </div>
      <div className="cw-actions cw-form__actions">
        <button className="usa-button usa-button--outline">Count the events</button>
        {last?.dryRun && last.events > 0 && (
          <button type="button" className="usa-button" onClick={() => void ask(last)}>
            Replay {formatCount(last.events, 'event')}
          </button>
        )}
      </div>
      <div role="status" className="cw-operations-result">
        {last && (
          <Alert tone={last.dryRun ? 'neutral' : 'good'}>
            {last.dryRun
              ? `Those days hold ${formatCount(last.events, 'event')}. Nothing has been replayed.`
              : `Replaying ${formatCount(last.events, 'event')}. Any that were missed now join the queues.`}
          </Alert>
        )}
      </div>
    </Form>
  );
}
