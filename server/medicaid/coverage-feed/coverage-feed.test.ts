import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { givenPartner, runSchedule } from '#server/exchange/fixtures/partner';
import { pruneMessages } from '#server/exchange/prune-messages';
import { db, insertRows, newId } from '#server/platform/database';
import { changeReport, givenCase } from '#testing/households';
import { drain, refusalOf, setToday, signIn } from '#testing/portal';
import { makeDailyFile } from './daily-file';
import { markCaseloadLoad } from './loading-caseload';
import { coverageFeedModule } from './module';
import { sendChanges } from './send-changes';

const [admin, worker] = [await signIn('admin'), await signIn('caseworker')];

async function givenRecipient() {
  const { partnerId, receiver } = await givenPartner();
  await admin.coverageFeed.chooseRecipient({ partnerId });
  const messages = () => receiver.received.map(({ body }) => JSON.parse(body).data.changes);
  return {
    receiver,
    messages,
    about: ({ personId }) =>
      messages()
        .flat()
        .filter((change) => change.personId === personId),
  };
}

const captured = async ({ personId }) =>
  (await db().coverageChange.findMany({ where: { personId, coa: 'SSI' }, orderBy: { sequence: 'asc' } })).map(
    ({ action }) => action,
  );
const setSpan = (tx, { personId }, data) => tx.coverageSpan.updateMany({ where: { personId, coa: 'SSI' }, data });
const endSpan = (tx, household) => setSpan(tx, household, { endsOn: new Date('2026-12-31') });
const rowsOfFile = async ({ number }) => parse((await admin.coverageFeed.download({ number })).text, { columns: true });
const shownOn = async ({ caseId }, api = worker) =>
  (await api.coverageFeed.sent.page({ of: { caseId } })).rows.map(({ cells }) => cells.map(({ text }) => text));
const violations = (name) =>
  db().$queryRaw(coverageFeedModule.invariants.find((each) => each.name === name).violations());

/** Spans of one day each, in years that nothing else covers. */
const oldSpans = ({ personId }, count, year = 1990) =>
  Array.from({ length: count }, (_, day) => {
    const on = new Date(Date.UTC(year, 0, 1 + day)).toISOString().slice(0, 10);
    return { id: newId(), personId, kind: 'full', coa: 'PICKLE', startsOn: on, endsOn: on };
  });

test('changes wait for a partner, then go out in order with ids, class and dates, and the case says when', async () => {
  const household = await givenCase();
  await worker.medicaid.submitChangeReport(await changeReport(household));
  await drain();
  await runSchedule(sendChanges);
  expect((await shownOn(household)).map((cells) => cells[3])).toContain('Not sent yet');

  const claims = await givenRecipient();
  await runSchedule(sendChanges);
  await runSchedule(sendChanges);
  const full = claims.about(household).filter(({ kind }) => kind === 'full');
  expect(full).toMatchObject([
    { action: 'start', class: 'SSI', startsOn: '2026-06-01', endsOn: null },
    { action: 'end', class: 'SSI', spanId: full[0].spanId, endsOn: '2026-11-30' },
    { action: 'start', class: 'PICKLE', startsOn: '2026-12-01', endsOn: null },
  ]);
  expect(Object.keys(full[0]).join()).toBe(
    'sequence,action,spanId,personId,legacyId,kind,class,startsOn,endsOn,recordedAt',
  );
  expect(await shownOn(household)).toContainEqual([
    'SSI Medicaid ends after Nov 30, 2026',
    ...[expect.stringMatching(/^Pat /), expect.any(String), expect.stringMatching(/^Sent /), 'In the next file'],
  ]);
  expect(await shownOn(household, await signIn('coastal'))).toEqual([]);
  expect((await admin.coverageFeed.read()).undelivered).toBe(0);
});

test('pruning a delivered message sends nothing again, and the case still says when it went', async () => {
  const household = await givenCase();
  const claims = await givenRecipient();
  await runSchedule(sendChanges);
  const [sent, shown] = [claims.messages(), await shownOn(household)];
  await db().$executeRaw`UPDATE "Job" SET "endedAt" = "endedAt" - interval '31 days' WHERE queue = 'partners'`;
  await runSchedule(pruneMessages);
  await runSchedule(sendChanges);
  expect(await db().job.count({ where: { kind: 'exchange.deliver-message' } })).toBe(0);
  expect([claims.messages(), await shownOn(household)]).toEqual([sent, shown]);
});

test('any writer is captured, but not a new review date, nor a transaction that rolls back', async () => {
  const household = await givenCase();
  await setSpan(db(), household, { periodEndsOn: new Date('2028-01-31') });
  const failing = db().$transaction((tx) => endSpan(tx, household).then(() => Promise.reject(new Error('undone'))));
  await expect(failing).rejects.toThrow('undone');
  expect(await captured(household)).toEqual(['start']);

  await endSpan(db(), household);
  for (const data of [{ endsOn: null }, { replaced: true }, { replaced: false }]) await setSpan(db(), household, data);
  await db().coverageSpan.deleteMany({ where: { personId: household.personId } });
  expect(await captured(household)).toEqual(['start', 'end', 'change', 'void', 'start', 'void']);
});

test('a span loaded with the caseload is not sent back, but a later change to it is, and so is any other span', async () => {
  const household = await givenCase();
  const [loaded, temporary] = oldSpans(household, 2);
  const sent = () =>
    db().coverageChange.findMany({
      where: { spanId: { in: [loaded.id, temporary.id] } },
      orderBy: { sequence: 'asc' },
    });
  await db().$transaction((tx) => markCaseloadLoad(tx).then(() => insertRows(tx, 'CoverageSpan', [loaded])));
  expect(await sent()).toEqual([]);

  await insertRows(db(), 'CoverageSpan', [temporary]);
  await db().coverageSpan.update({ where: { id: loaded.id }, data: { replaced: true } });
  expect(await sent()).toMatchObject([{ spanId: temporary.id }, { spanId: loaded.id, action: 'void' }]);
});

test('a commit that lands after a later one is skipped by neither the messages nor the files', async () => {
  const [slow, quick, claims] = [await givenCase(), await givenCase(), await givenRecipient()];
  const ends = (changes) => changes.filter(({ action }) => action === 'end').map(({ personId }) => personId);
  const firstFile = await db().$transaction(async (tx) => {
    await endSpan(tx, slow);
    await endSpan(db(), quick);
    await runSchedule(sendChanges);
    return admin.coverageFeed.makeFile({});
  });
  await runSchedule(sendChanges);
  expect(ends(claims.messages().flat()).slice(-2)).toEqual([quick.personId, slow.personId]);
  expect(ends(await rowsOfFile(firstFile))).not.toContain(slow.personId);
  expect(ends(await rowsOfFile(await admin.coverageFeed.makeFile({})))).toEqual([slow.personId]);
});

test('a backlog goes in several messages, each change once, and a person’s changes together', async () => {
  const [first, second, third] = [await givenCase(), await givenCase(), await givenCase()];
  const claims = await givenRecipient();
  await runSchedule(sendChanges);
  claims.receiver.received.length = 0;
  for (const household of [first, second, third]) await insertRows(db(), 'CoverageSpan', oldSpans(household, 150));
  await runSchedule(sendChanges);
  expect(claims.messages().map((changes) => changes.length)).toEqual([300, 150]);
  expect(
    new Set(
      claims
        .messages()
        .flat()
        .map(({ sequence }) => sequence),
    ).size,
  ).toBe(450);
});

test('what a former recipient never took goes to the next one, which cannot be a typed-only partner', async () => {
  const [household, former] = [await givenCase(), await givenRecipient()];
  former.receiver.answer = (response) => response.writeHead(410).end();
  await runSchedule(sendChanges);
  expect((await shownOn(household))[0][3]).toBe('Failed: tell the state office');

  const { partnerId } = await givenPartner({ kind: 'ssa_solq' });
  expect((await refusalOf(admin.coverageFeed.chooseRecipient({ partnerId }))).code).toBe('typed-only-dispatch');
  const next = await givenRecipient();
  await runSchedule(sendChanges);
  expect(next.messages()).toEqual(former.messages());
  expect((await admin.operations.deadLetters.page({ of: {} })).rows).toEqual([]);
});

test('each day has one file, empty or not, and it downloads the same whatever happens later', async () => {
  const household = await givenCase();
  for (const day of ['2026-11-10', '2026-11-10', '2026-11-11']) {
    setToday(day);
    await runSchedule(makeDailyFile);
  }
  const files = await db().coverageFile.findMany({
    where: { madeOn: { gt: new Date('2026-11-09') } },
    orderBy: { number: 'asc' },
  });
  expect(files.map(({ changeCount }) => changeCount > 0)).toEqual([true, false]);
  const { number, changeCount } = files[0];

  const download = await (await signIn('auditor')).coverageFeed.download({ number });
  expect((await shownOn(household))[0][4]).toBe('In the file of Nov 10, 2026');
  await endSpan(db(), household);
  await db().person.update({ where: { id: household.personId }, data: { legacyId: 'NEW-1' } });
  expect(await admin.coverageFeed.download({ number })).toEqual(download);
  expect(await rowsOfFile({ number })).toHaveLength(changeCount);
  expect((await shownOn(household))[1][4]).toMatch(/^Collected /);
  for (const data of [{ coa: 'QMB' }, { fileNumber: null }]) {
    await expect(db().coverageChange.updateMany({ where: { fileNumber: number }, data })).rejects.toThrow();
  }
});

test('files made at the same moment share no change, and leave no gap in their numbers', async () => {
  await givenCase();
  const { unfiled } = await admin.coverageFeed.read();
  const files = await Promise.all([1, 2, 3].map(() => admin.coverageFeed.makeFile({})));
  expect(files.map(({ changeCount }) => changeCount).sort()).toEqual([0, 0, unfiled]);
  expect(Math.max(...files.map(({ number }) => number))).toBe(await db().coverageFile.count());
});

test('the checks notice a write that went around the feed, and a change that never left', async () => {
  const household = await givenCase();
  expect([await violations('feed-matches-coverage'), await violations('coverage-changes-leave')]).toEqual([[], []]);
  await db().$transaction(async (tx) => {
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    await endSpan(tx, household);
    await tx.coverageChange.updateMany({
      where: { personId: household.personId, coa: 'SSI' },
      data: { recordedAt: new Date(0) },
    });
  });
  expect(await violations('feed-matches-coverage')).toHaveLength(1);
  expect(await violations('coverage-changes-leave')).toHaveLength(1);
});
