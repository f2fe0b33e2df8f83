'use client';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { type ChangeEvent, changeEvents, reportFields } from '#server/medicaid/change-events';
import type { ChangePreview } from '#server/medicaid/preview-change-report';
import { toTyped } from '#server/platform/field-text';
import { ask } from '../api';
import { FactSections } from '../cases/fact-sections';
import { blankMember, factValues, type KnownFact } from '../cases/form-values';
import { DifferentPerson, NewMember } from '../cases/new-member';
import { useCommand } from '../form/command-form';
import { Select, TextBox } from '../form/controls';
import { Form } from '../form/form';
import { type Person, Questions } from '../form/questions';
import { Card } from '../ui/headings';
import { ChangeSummary } from './change-summary';

interface Member extends Person {
  facts: KnownFact[];
}

const events: Partial<Record<string, ChangeEvent>> = changeEvents;
const { effectiveOn, ...receiptFields } = reportFields;

function statusOf(member: Member | undefined, kind: 'ssi' | 'disability'): string | undefined {
  return (member?.facts.find((fact) => fact.kind === kind)?.value as { status: string } | undefined)?.status;
}

/** The answers that depend on who and what: they start from what the case already says. */
function startingAnswers(
  member: Member | undefined,
  event: ChangeEvent | undefined,
): { details: object; facts: object } {
  return {
    details: toTyped(event?.details ?? {}, { disabilityAfter: statusOf(member, 'disability') }),
    facts: factValues(member?.facts ?? [], event?.changes ?? []),
  };
}

/** Otherwise a report could say both that Social Security found no disability and that the person is disabled. */
function DisabilityFollowsReason({ onRecord = '' }: { onRecord?: string }): null {
  const { setValue } = useFormContext();
  const status = useWatch({ name: 'details.endReason' }) === 'no_longer_disabled' ? 'not_disabled' : onRecord;
  useEffect(() => setValue('details.disabilityAfter', status), [setValue, status]);
  return null;
}

function WhatChanged({ members }: { members: Member[] }): ReactNode {
  const { reset, getValues, setFocus } = useFormContext();
  const [personId, eventName] = useWatch({ name: ['personId', 'event'] }) as [string, string];
  const event = events[eventName];
  const joining = eventName === 'member_joined';
  const member = members.find(({ id }) => id === personId);

  // When the form opens knowing who and what, the date is the first thing left to type.
  useEffect(() => {
    if (getValues('event')) setFocus('effectiveOn');
  }, [getValues, setFocus]);

  function startOver(): void {
    const chosen = getValues() as { personId: string; event: string };
    reset(
      {
        ...chosen,
        ...startingAnswers(
          members.find(({ id }) => id === chosen.personId),
          events[chosen.event],
        ),
      },
      { keepFieldsRef: true },
    );
  }

  return (
    <Card>
      <div className="cw-questions">
        <Select
          name="event"
          label="What changed"
          options={Object.entries(changeEvents).map(([name, { label }]) => [name, label])}
          onChange={startOver}
        />
        {!joining && (
          <Select
            name="personId"
            label="Household member"
            options={members.map(({ id, name }) => [id, name])}
            onChange={startOver}
          />
        )}
        <TextBox
          name="effectiveOn"
          label={effectiveOn.label}
          hint={event?.dateHint ?? effectiveOn.hint}
          placeholder="MM/DD/YYYY"
          short
        />
      </div>
      {event && (
        <div key={personId + eventName}>
          {joining && <NewMember path="member" relatives={members} />}
          <Questions fields={event.details} path="details" people={members} />
          {eventName === 'ssi_terminated' && <DisabilityFollowsReason onRecord={statusOf(member, 'disability')} />}
          {event.changes.length === 0 && event.mayChange.length > 0 && (
            <p className="cw-hint cw-form__prompt">Select anything else that changed with it.</p>
          )}
          <FactSections
            path="facts"
            required={event.changes}
            offered={event.mayChange}
            relatives={members.filter(({ id }) => id !== personId)}
          />
        </div>
      )}
      <Questions fields={receiptFields} />
      {joining && <DifferentPerson />}
    </Card>
  );
}

export function ChangeReportForm({
  members,
  personId,
  today,
  newMemberKey,
  ...seen
}: {
  caseId: string;
  version: number;
  members: Member[];
  /** Who the report is about, if the worker has already chosen. */
  personId?: string;
  today: string;
  newMemberKey: string;
}): ReactNode {
  const member = members.length === 1 ? members[0] : members.find(({ id }) => id === personId);
  // The commonest report about someone on SSI is that it ended.
  const event = statusOf(member, 'ssi') === 'receiving' ? 'ssi_terminated' : '';
  const form = useCommand({
    command: 'medicaid.submitChangeReport',
    then: '/cases/:caseId/medicaid',
    done: 'The change is reported.',
    defaults: {
      ...seen,
      personId: member?.id ?? '',
      event,
      member: blankMember(newMemberKey),
      differentPerson: false,
      ...startingAnswers(member, events[event]),
      ...toTyped(reportFields, { receivedOn: today, source: 'client', verification: 'unverified' }),
    },
  });
  const [preview, setPreview] = useState<ChangePreview | null>(null);
  const review = (): Promise<void> =>
    form.attempt(async (values) => setPreview(await ask('medicaid.previewChangeReport', values)));
  // A preview is no longer to be trusted once the case has moved or an answer is refused.
  const confirming =
    preview && (!form.refusal || ['unreachable', 'signed-out', 'failed'].includes(form.refusal.code)) ? preview : null;

  const heading = useRef<HTMLHeadingElement>(null);
  const turned = useRef(false);
  useEffect(() => {
    if (turned.current) heading.current?.focus();
    turned.current = true;
  }, [preview]);

  return (
    <Form
      state={form}
      onSubmit={confirming ? form.save : review}
      failure={confirming ? undefined : 'This cannot be previewed yet'}
    >
      <h2 ref={heading} tabIndex={-1} className="cw-step">
        <span>Step {confirming ? 2 : 1} of 2</span> {confirming ? 'Confirm' : 'What changed'}
      </h2>
      <div hidden={!!confirming}>
        <WhatChanged members={members} />
      </div>
      {confirming && <ChangeSummary preview={confirming} />}
      <div className="cw-actions cw-form__actions">
        {confirming && (
          <button type="button" className="usa-button usa-button--outline" onClick={() => setPreview(null)}>
            Back
          </button>
        )}
        <button key={confirming ? 'submit' : 'continue'} className="usa-button">
          {confirming ? 'Submit and re-determine' : 'Continue'}
        </button>
      </div>
    </Form>
  );
}
