// The questions of the finishing forms. This file goes to the browser.
import { evidenceFields, periodFields } from '#server/cases/fields';
import type { Fields } from '#server/platform/fields';

const note = { type: 'text', label: 'Case note', max: 4000, multiline: true } as const;

export const confirmFields = {
  note: { ...note, hint: 'What you checked, and why the result is right. It is kept with the case’s notes.' },
} as const satisfies Fields;

export const supplyFields = { effectiveFrom: periodFields.effectiveFrom, ...evidenceFields } as const satisfies Fields;

export const attemptFields = {
  attemptedOn: { type: 'date', label: 'Date tried' },
  method: {
    type: 'choice',
    label: 'How',
    options: { phone: 'Phone', text: 'Text message', email: 'Email', visit: 'In person' },
  },
  result: {
    type: 'choice',
    label: 'What happened',
    options: {
      reached: 'Reached them',
      message: 'Left a message',
      no_answer: 'No answer',
      wrong: 'Wrong number or address',
    },
  },
  note: { ...note, optional: true },
} as const satisfies Fields;

export const extendFields = {
  dueOn: { type: 'date', label: 'New due date', hint: 'A new checklist letter tells the client.' },
} as const satisfies Fields;

export const holdFields = {
  why: {
    type: 'choice',
    label: 'What came in',
    radios: true,
    options: { hearing: 'A hearing request', information: 'New information' },
  },
  receivedOn: { type: 'date', label: 'Date received' },
  note,
} as const satisfies Fields;

export const outcomeFields = {
  outcome: {
    type: 'choice',
    label: 'Outcome',
    radios: true,
    options: { release: 'The closure goes ahead, with a new notice', rescind: 'The closure is rescinded' },
  },
  note,
} as const satisfies Fields;

export const reasonFields = {
  reason: {
    type: 'text',
    label: 'Reason',
    hint: 'It is kept in the case’s notes and the audit log.',
    max: 1000,
    multiline: true,
  },
} as const satisfies Fields;
