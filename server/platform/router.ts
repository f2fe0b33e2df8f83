import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { permissionsOf } from './access';
import { jurisdiction, today } from './clock';
import { db } from './database';
import { addDays } from './dates';
import { isDemo } from './deployment';
import { replayEvents } from './events';
import { retryDeadLetter } from './jobs/dead-letters';
import { command, query } from './procedures';
import { noteActivity } from './sessions';
import { router } from './trpc';
import { typedDate } from './typed';

/** An instant, or a date, which stands for the jurisdiction's midnight that many days later. */
function instantOrDate(daysLater: number): z.ZodType<string> {
  const midnight = (date: string): string =>
    Temporal.PlainDate.from(addDays(date, daysLater)).toZonedDateTime(jurisdiction().timeZone).toInstant().toString();
  return z.union(
    [z.iso.datetime({ offset: true, abort: true }), typedDate.transform(midnight)],
    'Enter a date, like 11/09/2026.',
  );
}

const replayWindow = z
  .object({ from: instantOrDate(0), to: instantOrDate(1), dryRun: z.boolean() })
  .refine(({ from, to }) => Date.parse(from) < Date.parse(to), {
    path: ['to'],
    error: 'The window must end after it starts.',
  });

export const sessionRouter = router({
  me: query('session.use', z.void(), (actor) => ({
    name: actor.name,
    roles: actor.roles,
    programs: actor.programs,
    permissions: permissionsOf(actor),
    secondsLeft: actor.secondsLeft,
    canStay: actor.canStay,
    today: today(),
    jurisdiction: jurisdiction().name,
    isDemo: isDemo(),
  })),
  /** Sent when the person types or clicks. It changes no record, so it is not a command. */
  stay: query('session.use', z.void(), ({ sessionId }) => noteActivity(db(), sessionId)),
});

export const deliveryRouter = router({
  retry: command('operations.act', z.object({ jobId: z.uuid(), alike: z.boolean().default(false) }), retryDeadLetter),
  replay: command('events.replay', replayWindow, async (tx, _actor, window) => ({
    ...window,
    ...(await replayEvents(tx, window)),
  })),
});
