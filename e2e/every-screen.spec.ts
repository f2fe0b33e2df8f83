import { emailOf } from '../cli/demo/staff';
import { signInOverHttp } from '../testing/sign-in';
import { checkScreen, expect, inDatabase, openCaseOf, signIn, test } from './portal';

const VISITS_PER_SCREEN = 3;
const ID = /[\da-f]{8}-[\da-f]{4}-[\da-f-]{22}/g;
const RAW = new RegExp(`${ID.source}|\\b[a-z]+_[a-z_]+\\b|\\b(undefined|NaN)\\b|\\[object`, 'g');

/** What a page says, less the code and folded details that it offers to engineers. */
const wordsOf = (html) => html.replaceAll(/<(script|code|details)\b.*?<\/\1>/gs, ' ').replaceAll(/<[^>]*>/g, ' ');

/** Follows the links that one role is offered, a few for each screen. */
async function walk(baseURL, role) {
  const cookie = await signInOverHttp(baseURL, emailOf(role));
  const [paths, visits, faults] = [new Set(['/']), new Map(), []];
  for (const path of paths) {
    const response = await fetch(baseURL + path, { headers: { cookie } });
    const html = await response.text();
    if (!response.ok || /\/(not-allowed|sign-in)/.test(response.url)) faults.push(`${role}: ${path} is a dead end`);
    // A conversion's screens quote the export's own headings, and a data check names the records that break it.
    const raw = !/\/(conversion|checks)/.test(response.url) && wordsOf(html).match(RAW);
    if (raw) faults.push(`${role}: ${path} shows ${raw[0]}`);

    for (const [, href] of html.matchAll(/<a\b[^>]* href="(\/(?!api\/)[^"#]*)/g)) {
      const link = href.replaceAll('&amp;', '&');
      const screen = link
        .replaceAll(ID, '')
        .replace(/(?<=^\/rules\/\w+\/)\w+|\?.*/g, '')
        .replace(/(?<=\/(figures|tables)\/)[^/]+/, '')
        .replaceAll(/\d+/g, '');
      if (paths.has(link) || visits.get(screen) === VISITS_PER_SCREEN) continue;
      visits.set(screen, (visits.get(screen) ?? 0) + 1);
      paths.add(link);
    }
  }
  expect(visits.size, `screens that the ${role} reached`).toBeGreaterThan(30);
  return faults;
}

test('no role is offered a link that is refused or fails, and no screen shows a raw token', async ({ baseURL }) => {
  const roles = ['caseworker', 'supervisor', 'admin', 'auditor'];
  expect((await Promise.all(roles.map((role) => walk(baseURL, role)))).flat()).toEqual([]);
});

test('someone who may only read is not shown a form, and a page that fails keeps the menu', async ({ page }) => {
  await signIn(page, 'Audrey Marsh');
  await openCaseOf(page, 'Marcus Bell');
  const caseUrl = page.url().split('/', 5).join('/');
  await page.goto(`${caseUrl}/contact`);
  await expect(page).toHaveURL(caseUrl);

  await page.goto('/rules/medicaid/live/tables/no-such-table');
  await expect(page.getByText('Check the address, or choose from the menu.')).toBeVisible();

  // Next.js reports the server's fault to the browser as an error, which the usual page counts as a failed test.
  const other = await page.context().newPage();
  await inDatabase('ALTER TABLE "Note" RENAME TO "Mislaid"');
  try {
    await other.goto(`${caseUrl}/notes`);
    await expect(other.getByRole('heading', { name: 'This page could not be shown' })).toBeVisible();
    await expect(other.getByRole('searchbox')).toBeVisible();
    await checkScreen(other, 'page-failed');
    // A live refresh relies on this, to know when it must wait.
    expect((await other.request.head(other.url())).status()).toBe(500);
  } finally {
    await inDatabase('ALTER TABLE "Mislaid" RENAME TO "Note"');
  }
  await other.getByRole('button', { name: 'Try again' }).click();
  await expect(other.getByRole('heading', { name: 'Notes' })).toBeVisible();
});
