import { expect, test } from 'vitest';
import { conditionInWords } from './condition-in-words';
import { readShippedRulesets } from './shipped';

const { content } = readShippedRulesets('georgia').find(({ key }) => key === 'medicaid');
const said = (condition) => conditionInWords(content, condition, '2026-11-09');

test.each([
  ['true, null', 'yes, or none on record'],
  ['!= null', 'on record'],
  ["!= 'no_longer_disabled'", 'anything but no longer disabled'],
  ["'iv_e', 'ssi_recipient'", 'IV-E, or SSI recipient'],
  ["'in_month'", 'in the eligibility month'],
  ["'PARENT_CARETAKER'", 'Parent/Caretaker'],
  ['>= figure.childAge and < figure.agedAge', 'at least 19 years and under 65 years'],
  ['$ == null or $ > 3', 'none on record, or over 3'],
  ['<= figure.ssiResourceLimit.couple', 'at most $3,000.00'],
  ["d($) < d('1977-05-01')", 'before May 1, 1977'],
  ['> ceiling', 'over the limit'],
])('%s reads as “%s”', (condition, words) => {
  expect(said(condition)).toBe(words);
});

test.each([
  '$ + 1 >= figure.agedAge',
  '> 1 and < 5 or > 9',
  "$ not in ['a', 'b']",
  "'this and that'",
  '[19..64]',
  '19..64',
  '< figure.ssiResourceLimit',
  '< figure.constructor',
  '',
])('%j is left as it is written', (condition) => {
  expect(said(condition)).toBeUndefined();
});
