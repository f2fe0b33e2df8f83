import type { Fields } from '#server/platform/fields';

export const exceptionReasons = {
  not_issued: 'No SSN has been issued yet',
  unknown: 'The SSN is unknown, after documented effort',
  checked_by_hand: 'Checked by hand in the state’s own system',
} as const;

export const exceptionFields = {
  reason: { type: 'choice', label: 'Why this person cannot be screened', options: exceptionReasons },
  account: {
    type: 'text',
    label: 'What you did, and what you found',
    hint: 'Say whom you asked or where you looked, and when. For a check by hand, list each benefit or say that there was none. Saving attests that this is true. Do not write an SSN or a claim number here.',
    max: 2000,
    multiline: true,
  },
  followUpOn: {
    type: 'date',
    label: 'Follow up on',
    hint: 'A reminder to get the SSN is due in My work on this day.',
    when: { field: 'reason', is: ['not_issued', 'unknown'] },
  },
} as const satisfies Fields;

export const reviewFields = {
  decision: {
    type: 'choice',
    label: 'Your decision',
    radios: true,
    options: { accepted: 'Accept it', rejected: 'Reject it, so that the household must be screened again' },
  },
  reason: {
    type: 'text',
    label: 'Why, and what the worker should do',
    hint: 'This appears on the case’s timeline.',
    max: 500,
    multiline: true,
    when: { field: 'decision', is: ['rejected'] },
  },
} as const satisfies Fields;
