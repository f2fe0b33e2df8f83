import type { IsoDate } from '#server/platform/dates';
import { formatDate } from '#server/platform/format';
import { describeValue, findPeriod } from './figures';
import type { RulesetContent } from './ruleset';
import { spelledOut } from './wording';

const constants = new Map([
  ['true', 'yes'],
  ['false', 'no'],
  ['null', 'none on record'],
]);

const comparisons: Record<string, [ofAmounts: string, ofDates: string]> = {
  '<': ['under', 'before'],
  '<=': ['at most', 'on or before'],
  '>': ['over', 'after'],
  '>=': ['at least', 'on or after'],
};

/** The names that the shipped tables compare with, other than figures. */
const amounts = new Map([
  ['ceiling', 'the limit'],
  ['limits', 'the limit'],
  ['resourceLimit', 'the resource limit'],
  ['standard', 'the standard of need'],
]);

/** Tokens that say too little when they are only spelled out. */
const answers = new Map([
  ['aged_out', 'in foster care, and on Medicaid, at 18'],
  ['aged_out_uncovered', 'in foster care, without Medicaid, at 18'],
  ['awaited', 'the first order has not arrived'],
  ['barring', 'abuse, a crime against children or similar violence'],
  ['constructive', 'on paper, from a relative living elsewhere'],
  ['first_order', 'in the first order'],
  ['in_month', 'in the eligibility month'],
  ['physical', 'left the home'],
  ['state_determined', 'found so by the state'],
  ['stayed', 'stayed with the relative who lost custody'],
  ['step_relatives_spouse', 'spouse of a stepparent or stepsibling'],
]);

function tokenInWords({ classes }: RulesetContent, token: string): string {
  const className = classes.find(({ coa }) => coa === token)?.name.en;
  return (
    className ??
    answers.get(token) ??
    spelledOut(token).replace(/\b(ssi|ssdi|abd|qrtp|iv e)\b/g, (word) => word.toUpperCase().replace(' ', '-'))
  );
}

function valueInWords(content: RulesetContent, text: string, today: IsoDate): string | undefined {
  if (/^-?\d+(\.\d+)?$/.test(text)) return text;
  const [, token] = /^'(\w+)'$/.exec(text) ?? [];
  if (token) return tokenInWords(content, token);
  const [, name = '', part] = /^figure\.(\w+)(?:\.(individual|couple))?$/.exec(text) ?? [];
  const figure = Object.hasOwn(content.figures, name) ? content.figures[name] : undefined;
  const value = figure && findPeriod(figure, today)?.value;
  const amount = typeof value === 'object' && 'couple' in value && part ? value[part as keyof typeof value] : value;
  if (figure && typeof amount === 'number') return describeValue(amount, figure.unit);
  return constants.get(text) ?? amounts.get(text);
}

function termInWords(content: RulesetContent, term: string, today: IsoDate): string | undefined {
  const [, onDate = '', date] = /^d\(\$\) ([<>]=?) d\('(\d{4}-\d\d-\d\d)'\)$/.exec(term) ?? [];
  if (date) return `${comparisons[onDate]?.[1] ?? ''} ${formatDate(date)}`;
  const [, operator = '==', operand = ''] = /^(?:(?:\$ )?([<>]=?|[!=]=) ?)?(.*)$/s.exec(term) ?? [];
  const value = valueInWords(content, operand, today);
  if (value === undefined || operator === '==') return value;
  if (operator === '!=') return operand === 'null' ? 'on record' : `anything but ${value}`;
  return `${comparisons[operator]?.[0] ?? ''} ${value}`;
}

/**
 * A table's condition as staff would say it, with today's figures: `>= figure.agedAge` is "at least 65 years".
 * Undefined for anything but a list of plain comparisons, since words that were nearly right would mislead.
 */
export function conditionInWords(content: RulesetContent, condition: string, today: IsoDate): string | undefined {
  const joins = new Set(condition.match(/ and | or |,/g));
  if (joins.size > 1) return undefined;
  const terms = condition.split(/ and | or |,/).map((term) => termInWords(content, term.trim(), today));
  return terms.includes(undefined) ? undefined : terms.join(joins.has(' and ') ? ' and ' : ', or ');
}
