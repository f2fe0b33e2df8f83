import { daysBetween, type IsoDate } from '#server/platform/dates';
import { formatCount, formatDate, formatMoney } from '#server/platform/format';
import { invalid } from '#server/platform/refusal';
import type { Figure, FigureValue } from './content';
import { brokenRuleset } from './graph';
import { named, type Ruleset } from './ruleset';

export const WARNING_DAYS = 60;

type Period = Figure['periods'][number];

export interface FigureDescription {
  name: string;
  label: string;
  /** The value in force, or the first one if none has started. */
  value: string;
  startsOn: IsoDate;
  /** The next value, where it is already loaded. */
  next: { value: string; startsOn: IsoDate } | null;
  /** When a value beyond those loaded is due. */
  successorDue: IsoDate | null;
  status: 'current' | 'due_soon' | 'overdue';
  citation: string;
  /** Why the value is unconfirmed. */
  unconfirmed: string | null;
}

export function figureNamed({ content }: Ruleset, name: string): Figure {
  return named(content.figures[name], 'figure', name);
}

export function findPeriod(figure: Figure, date: IsoDate): Period | undefined {
  return figure.periods.findLast(({ startsOn }) => startsOn <= date);
}

export function periodOn(figure: Figure, date: IsoDate): Period {
  const period = findPeriod(figure, date);
  if (period) return period;
  throw invalid('no-figure', `The rules have no “${figure.label}” for ${formatDate(date)}. Use a later date.`);
}

export function isOverdue({ successorDue }: Figure, date: IsoDate): boolean {
  return successorDue !== null && successorDue <= date;
}

/** For figures that are one number, such as clocks and ages. Money is in dollars. */
export function figureOn(ruleset: Ruleset, name: string, date: IsoDate): { value: number; overdue: boolean } {
  const figure = figureNamed(ruleset, name);
  const { value } = periodOn(figure, date);
  if (typeof value !== 'number') throw brokenRuleset(`the figure “${name}” must be one number`);
  return { value, overdue: isOverdue(figure, date) };
}

export function describeValue(value: FigureValue, unit: Figure['unit']): string {
  const text = (amount: number | null): string => {
    if (amount === null) return 'no amount';
    if (unit === 'dollars') return formatMoney(amount * 100);
    if (unit === 'children') return formatCount(amount, 'child', unit);
    if (unit === 'percent') return `${amount}%`;
    return `${amount} ${amount === 1 ? unit.slice(0, -1) : unit}`;
  };
  if (typeof value === 'number') return text(value);
  if ('couple' in value) return `${text(value.individual)} for one, ${text(value.couple)} for a couple`;
  const sizes = value.bySize.map((amount, index) => `${text(amount)} for ${index + (value.fromSize ?? 1)}`);
  if (value.eachExtra === undefined) return sizes.join(', ');
  return `${sizes.join(', ')}, then ${text(value.eachExtra)} for each extra person`;
}

function statusOf(figure: Figure, today: IsoDate): FigureDescription['status'] {
  if (isOverdue(figure, today)) return 'overdue';
  return figure.successorDue && daysBetween(today, figure.successorDue) <= WARNING_DAYS ? 'due_soon' : 'current';
}

export function describeFigures(ruleset: Ruleset, today: IsoDate): FigureDescription[] {
  const descriptions = Object.entries(ruleset.content.figures).map(([name, figure]) => {
    const first = figure.periods[0]?.startsOn ?? today;
    const period = periodOn(figure, today < first ? first : today);
    const next = figure.periods.find(({ startsOn }) => startsOn > period.startsOn);
    return {
      name,
      label: figure.label,
      value: describeValue(period.value, figure.unit),
      startsOn: period.startsOn,
      next: next ? { value: describeValue(next.value, figure.unit), startsOn: next.startsOn } : null,
      successorDue: figure.successorDue,
      status: statusOf(figure, today),
      citation: figure.citation,
      unconfirmed: period.unconfirmed ?? period.unconfirmedAboveTable ?? null,
    };
  });
  return descriptions.sort((a, b) => a.label.localeCompare(b.label, 'en'));
}
