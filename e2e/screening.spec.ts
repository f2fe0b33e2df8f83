import { randomUUID } from 'node:crypto';
import { checkScreen, expect, inDatabase, signIn, test } from './portal';

async function openRemoval(page, lastName, people) {
  const members = people.map(([firstName, birthDate, ssn]) => ({
    key: randomUUID(),
    person: { firstName, lastName, birthDate, ssn },
  }));
  const response = await page.request.post('/api/trpc/caseload.openCase', {
    headers: { 'Idempotency-Key': randomUUID(), Origin: new URL(page.url()).origin },
    data: {
      ...{ program: 'child_welfare', removedOn: '11/2/2026', childKey: members.at(-1).key, members },
      ...{ contact: { county: 'Fulton', language: 'en' }, source: 'worker', verification: 'verified' },
      differentPerson: true,
    },
  });
  await expect(response).toBeOK();
  await page.goto(`/cases/${(await response.json()).result.data.caseId}/screening`);
}

async function pageOf(browser, name) {
  const page = await (await browser.newContext()).newPage();
  await signIn(page, name);
  return page;
}

const card = (page, name) => page.locator('.cw-card').filter({ has: page.getByRole('heading', { name }) });
const banner = (page) => page.locator('.cw-screening .cw-alert');

test('a newborn gets an exception, results arrive live, and a supervisor reviews it', async ({ page, browser }) => {
  await signIn(page);
  await openRemoval(page, 'Quillfeather', [
    ['Renata', '3/8/1994', '961-71-0001'],
    ['Osric', '7/21/1960', '961-82-0002'],
    ['Tamsin', '5/5/2018', '961-70-0003'],
    ['Wren', '10/28/2026'],
  ]);
  await expect(banner(page)).toContainText('First enter an SSN, or record an exception, for Wren Quillfeather.');
  await checkScreen(page, 'screening-before');

  await page.getByRole('link', { name: 'Record an exception for Wren' }).click();
  await page.getByLabel('Why this person cannot be screened').selectOption('No SSN has been issued yet');
  await page.getByLabel('What you did').fill('The hospital applied for a card on October 29.');
  await page.getByLabel('Follow up on').fill('12/9/2026');
  await checkScreen(page, 'screening-exception');
  await page.getByRole('button', { name: 'Record the exception' }).click();

  await page.getByRole('button', { name: 'Screen this household' }).click();
  await expect(banner(page)).toContainText('Screening is complete');
  await expect(card(page, 'Renata')).toContainText(/Verified.*SSI for disability.*Being paid.*\$994\.00 a month/);
  await expect(card(page, 'Osric')).toContainText('Social Security holds another birth date');
  await expect(card(page, 'Tamsin')).toContainText('It reports no benefits.');
  await expect(page.getByRole('link', { name: 'Review the exception' })).toHaveCount(0);
  await checkScreen(page, 'screening-complete');

  const supervisor = await pageOf(browser, 'Sam Okafor');
  await supervisor.goto(page.url());
  await supervisor.getByRole('link', { name: 'Review the exception for Wren' }).click();
  await supervisor.getByLabel('Reject it').check();
  await supervisor.getByLabel('Why, and what the worker should do').fill('The card has come. Ask the foster parent.');
  await checkScreen(supervisor, 'screening-review');
  await supervisor.getByRole('button', { name: 'Save the review' }).click();
  await expect(banner(page)).toContainText('The household has changed since it was screened');
  await expect(card(page, 'Wren')).toContainText(/No SSN.*Sam Okafor rejected the exception.*Ask the foster parent/);
  await checkScreen(page, 'screening-rejected');
});

test('a failing screening is cancelled, and a paused one is resumed by an administrator', async ({ page, browser }) => {
  await signIn(page);
  await openRemoval(page, 'Thistlewood', [
    ['Imogen', '1/12/1991', '962-92-0001'],
    ['Bram', '6/30/2016', '962-75-0002'],
  ]);
  await page.getByRole('button', { name: 'Screen this household' }).click();
  await expect(card(page, 'Imogen')).toContainText('No answer yet');
  await expect(card(page, 'Bram')).toContainText('Social Security child’s benefit');
  await checkScreen(page, 'screening-running');

  // The job's next try comes now, and finds that the partner has moved. Other screenings are not disturbed.
  const inquiry = `SELECT "memberId" FROM "SsaInquiry" WHERE "lastError" IS NOT NULL AND "memberId" IN (
    SELECT m.id FROM "ScreeningMember" m JOIN "ScreeningRun" r ON r.id = m."runId" WHERE r."caseId" = $1)`;
  const [{ memberId }] = await inDatabase(inquiry, [page.url().split('/').at(-2)]);
  await inDatabase(`UPDATE "SsaInquiry" SET "partnerKind" = 'another' WHERE "memberId" = $1`, [memberId]);
  await inDatabase(`UPDATE "Job" SET "dueAt" = now() WHERE "subjectId" = $1`, [memberId]);
  await expect(banner(page)).toContainText('Screening is paused');

  const admin = await pageOf(browser, 'Ada Lindqvist');
  await admin.goto('/operations/screening');
  await admin.getByRole('button', { name: 'Resume 1 job' }).click();
  await expect(admin.getByRole('main').getByRole('alert')).toContainText('workers must cancel their paused screenings');
  await checkScreen(admin, 'screening-operations');
  await inDatabase(`UPDATE "SsaInquiry" SET "partnerKind" = 'ssa_solq' WHERE "memberId" = $1`, [memberId]);
  await admin.getByRole('table', { name: 'Paused screenings' }).getByRole('link', { name: /^\d+$/ }).click();
  await expect(admin.getByRole('button', { name: 'Resume this screening' })).toBeEnabled();
  await checkScreen(admin, 'screening-paused-run');
  await admin.getByRole('button', { name: 'Resume this screening' }).click();
  await expect(admin.getByText('No screening is paused.')).toBeVisible();

  await expect(banner(page)).toContainText('Asking Social Security');
  await page.getByRole('link', { name: 'Cancel this screening' }).click();
  await expect(page.getByText('This cannot be undone')).toBeVisible();
  await checkScreen(page, 'screening-cancel');
  await page.getByRole('button', { name: 'Cancel the screening' }).click();
  await expect(banner(page)).toContainText('The last screening was cancelled');
  await expect(page.getByRole('table', { name: 'Screening history' })).toContainText('Cancelled by Carla Whitfield');
});
