'use client';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { findFields } from '#server/subsidies/fields';
import { ask } from '../api';
import { Form, useFormState } from '../form/form';
import { Questions } from '../form/questions';

export function FindAgreement(): ReactNode {
  const [router, state] = [useRouter(), useFormState({ text: '' })];
  const find = (): Promise<void> =>
    state.attempt(async (values) =>
      router.push(`/payments/agreements/${(await ask('subsidies.find', values)).agreementId}`),
    );
  return (
    <Form state={state} onSubmit={find} failure="The agreement was not opened">
      <Questions fields={findFields} />
      <div className="cw-actions cw-form__actions">
        <button className="usa-button">Open the agreement</button>
      </div>
    </Form>
  );
}
