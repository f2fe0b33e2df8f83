import { beforeEach, expect, test } from 'vitest';
import { z } from 'zod';
import { signIn } from '#testing/portal';
import { db, newId } from './database';
import { consumer, routeEvents, stageEvents } from './events';
import { backoffSeconds, claimJob, MAX_ATTEMPTS, runJob, runLeasedJob } from './jobs/run-job';
import { startSchedules } from './jobs/schedule';
import { prune } from './prune';
import { invalid } from './refusal';

const admin = await signIn('admin');
const happened = { name: 'test.happened', schema: z.strictObject({ id: z.uuid() }) };
let fault;
const recorder = (name) =>
  consumer(name, happened, async (tx, { id }) => {
    await tx.alert.create({ data: { id: newId(), name, about: id } });
    if (fault) throw fault;
  });
const [first, latecomer] = [recorder('first'), recorder('latecomer')];
const kinds = new Map([first, latecomer, prune].map((kind) => [kind.name, kind]));

beforeEach(() => void (fault = undefined));

const effectsOf = async ({ id }) =>
  (await db().alert.findMany({ where: { about: id }, orderBy: { name: 'asc' } })).map(({ name }) => name);
const jobOf = ({ jobId }) => db().job.findUnique({ where: { id: jobId } });
const makeDue = ({ jobId }) =>
  db().job.update({ where: { id: jobId }, data: { dueAt: new Date(0), state: 'pending' } });

async function givenEvent() {
  const id = newId();
  await stageEvents(db(), happened, [{ id }]);
  await Promise.all([routeEvents([first]), routeEvents([first])]);
  const { id: eventId } = await db().event.findFirst({ where: { payload: { equals: { id } } } });
  const [job, ...others] = await db().job.findMany({ where: { subjectId: eventId } });
  expect(others).toEqual([]);
  return { id, eventId, jobId: job.id };
}

async function runAllDue() {
  for (const { id } of await db().job.findMany({ where: { dueAt: { lte: new Date(Date.now() + 5) } } }))
    await runJob(kinds, id);
}

test('an event cannot carry what its schema does not name', async () => {
  await expect(stageEvents(db(), happened, [{ id: newId(), name: 'Pat' }])).rejects.toThrow('Unrecognized key');
});

test('an event takes effect once, however often it is delivered', async () => {
  const event = await givenEvent();
  await Promise.all([runJob(kinds, event.jobId), runJob(kinds, event.jobId)]);
  await makeDue(event);
  await runJob(kinds, event.jobId);
  expect(await effectsOf(event)).toEqual(['first']);
});

test('an event that commits after a later one was routed is not skipped', async () => {
  await db().$transaction(async (tx) => {
    await stageEvents(tx, happened, [{ id: newId() }]);
    await givenEvent();
  });
  expect(await routeEvents([first])).toBe(1);
});

test('a worker whose lease ran out cannot write, and the next one can', async () => {
  const event = await givenEvent();
  const late = await claimJob(event.jobId);
  await makeDue(event);
  await runLeasedJob(kinds, late);
  const next = await claimJob(event.jobId);
  await runLeasedJob(kinds, late);
  expect(await effectsOf(event)).toEqual([]);
  await runLeasedJob(kinds, next);
  expect(await effectsOf(event)).toEqual(['first']);
});

test('a failing handler leaves no effect, backs off, and ends as a dead letter that an admin can retry', async () => {
  const event = await givenEvent();
  fault = new TypeError('Pat’s SSN is 912345678');
  await runJob(kinds, event.jobId);
  await runJob(kinds, event.jobId);
  expect(await jobOf(event)).toMatchObject({ state: 'failed_retryable', attempts: 1 });

  for (let attempt = 2; attempt <= MAX_ATTEMPTS; attempt++) await makeDue(event).then(() => runJob(kinds, event.jobId));
  expect(await jobOf(event)).toMatchObject({ state: 'failed_terminal', attempts: 12, cause: 'TypeError' });
  expect((await admin.operations.deadLetters.page({ of: {} })).rows).toMatchObject([{ id: event.jobId }]);
  expect(await effectsOf(event)).toEqual([]);

  fault = undefined;
  await admin.delivery.retry(event);
  await runJob(kinds, event.jobId);
  expect(await effectsOf(event)).toEqual(['first']);
});

test('retries wait from a minute, doubling to an hour, with jitter', () => {
  const waits = (attempt) => Array.from({ length: 50 }, () => backoffSeconds(attempt));
  for (const [attempt, least, most] of [
    [1, 60, 72],
    [2, 120, 144],
    [11, 3240, 3600],
  ]) {
    expect(waits(attempt).filter((seconds) => seconds < least || seconds > most)).toEqual([]);
    expect(new Set(waits(attempt)).size).toBeGreaterThan(1);
  }
});

test('more than ten dead letters of one type in an hour raise one alert', async () => {
  fault = invalid('no', 'No.');
  const alerts = [];
  for (let count = 1; count <= 13; count++) {
    await runJob(kinds, (await givenEvent()).jobId);
    alerts.push(await db().alert.count({ where: { name: 'dead-letters' } }));
  }
  expect(alerts.slice(9)).toEqual([0, 1, 1, 1]);
});

test('replay feeds a new consumer and repeats no effect; a dry run only counts', async () => {
  const from = new Date(Date.now() - 1).toISOString();
  const event = await givenEvent();
  await runJob(kinds, event.jobId);
  const window = { from, to: new Date(Date.now() + 1000).toISOString() };
  expect((await admin.delivery.replay({ ...window, dryRun: true })).events).toBeGreaterThan(0);
  expect(await routeEvents([first, latecomer])).toBe(0);

  await admin.delivery.replay({ ...window, dryRun: false });
  await routeEvents([first, latecomer]);
  await runAllDue();
  expect(await effectsOf(event)).toEqual(['first', 'latecomer']);
});

test('delivered events are pruned with their marks after 30 days; queued and dead ones never', async () => {
  const [delivered, recent, queued, dead] = [
    await givenEvent(),
    await givenEvent(),
    await givenEvent(),
    await givenEvent(),
  ];
  for (const { jobId } of [delivered, recent]) await runJob(kinds, jobId);
  fault = invalid('no', 'No.');
  await runJob(kinds, dead.jobId);
  const old = [delivered, queued, dead].map(({ eventId }) => eventId);
  await db().event.updateMany({
    where: { id: { in: old } },
    data: { stagedAt: new Date(Date.now() - 31 * 86_400_000) },
  });

  await startSchedules([prune]);
  await runJob(kinds, (await db().job.findFirst({ where: { kind: prune.name } })).id);
  const left = await db().event.findMany({ where: { id: { in: [...old, recent.eventId] } }, orderBy: { id: 'asc' } });
  expect(left.map(({ id }) => id)).toEqual([recent, queued, dead].map(({ eventId }) => eventId));
  expect(await db().inboxMark.count({ where: { eventId: delivered.eventId } })).toBe(0);
});
