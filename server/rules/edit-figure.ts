import type { z } from 'zod';
import type { Actor } from '#server/platform/access';
import type { Tx } from '#server/platform/database';
import { formatDate } from '#server/platform/format';
import { invalid, refuseProblems } from '#server/platform/refusal';
import { optional, typedMoney, typedText } from '#server/platform/typed';
import type { Figure, FigureValue } from './content';
import { editDraft, type Saved } from './drafts';
import { amountsIn, withAmounts } from './fields';
import { findPeriod } from './figures';
import type { RulesetContent } from './ruleset';
import type { removePeriodSchema, saveFigureSchema } from './schema';
import { missing } from './snapshots';

const dollars = typedMoney.transform((cents) => cents / 100);
const decimal = typedText(20)
  .refine((text) => /^\d{1,6}(?:\.\d{1,4})? ?%?$/.test(text), 'Enter a number, like 12 or 2.8.')
  .transform(Number.parseFloat);
const whole = decimal.refine(Number.isInteger, 'Enter a whole number.');

export function figureIn({ figures }: RulesetContent, name: string): Figure {
  const figure = Object.hasOwn(figures, name) ? figures[name] : undefined;
  if (!figure) throw missing('figure');
  return figure;
}

/** Only an amount that `model` lacks may be left blank. */
function readAmounts({ unit, periods }: Figure, model: FigureValue, typed: unknown[]): (number | null)[] {
  const isWhole = periods.every(({ value }) =>
    amountsIn(value, unit).every(({ amount }) => Number.isInteger(amount ?? 0)),
  );
  const schema = unit === 'dollars' ? dollars : unit === 'percent' || unit === 'times' || !isWhole ? decimal : whole;
  const read = amountsIn(model, unit).map(({ amount }, index) =>
    (amount === null ? optional(schema) : schema).safeParse(typed[index]),
  );
  refuseProblems(
    read.flatMap(({ error }, index) =>
      error ? { field: `amounts.${index}`, message: error.issues[0]?.message ?? '' } : [],
    ),
  );
  return read.map(({ data }) => data ?? null);
}

function withFigure(content: RulesetContent, name: string, figure: Figure): RulesetContent {
  return { ...content, figures: { ...content.figures, [name]: figure } };
}

/** Corrects the value that starts on that day, or adds one. */
export function saveFigure(tx: Tx, actor: Actor, input: z.output<typeof saveFigureSchema>): Promise<Saved> {
  const { name, startsOn, citation, unconfirmed, successorDue = null } = input;
  return editDraft(tx, actor, input, ({ content }) => {
    const figure = figureIn(content, name);
    const model = findPeriod(figure, startsOn) ?? figure.periods[0];
    if (!model) throw missing('value');
    const amounts = readAmounts(figure, model.value, input.amounts);
    const periods = [
      ...figure.periods.filter((period) => period.startsOn !== startsOn),
      { ...model, startsOn, value: withAmounts(model.value, amounts), unconfirmed },
    ].sort((a, b) => a.startsOn.localeCompare(b.startsOn));

    const lastStart = periods.at(-1)?.startsOn ?? startsOn;
    if (successorDue && successorDue <= lastStart) {
      const message = `Enter a date after ${formatDate(lastStart)}, when the last value starts.`;
      throw invalid('successor-too-early', message, 'successorDue');
    }
    return {
      content: withFigure(content, name, { ...figure, citation, successorDue, periods }),
      summary: `${figure.label} from ${formatDate(startsOn)}`,
    };
  });
}

export function removePeriod(tx: Tx, actor: Actor, input: z.output<typeof removePeriodSchema>): Promise<Saved> {
  const { name, startsOn } = input;
  return editDraft(tx, actor, input, ({ content }) => {
    const figure = figureIn(content, name);
    const periods = figure.periods.filter((period) => period.startsOn !== startsOn);
    if (periods.length === figure.periods.length) throw missing('value');
    if (periods.length === 0) throw invalid('last-value', 'A figure needs at least one value.');
    // With the last value gone, it is that one which is due.
    const wasLast = figure.periods.at(-1)?.startsOn === startsOn;
    const successorDue = wasLast && figure.successorDue ? startsOn : figure.successorDue;
    return {
      content: withFigure(content, name, { ...figure, periods, successorDue }),
      summary: `Removed ${figure.label} from ${formatDate(startsOn)}`,
    };
  });
}
