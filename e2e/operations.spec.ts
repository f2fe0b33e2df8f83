import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { startReceiver } from '../server/exchange/fixtures/receiver';
import { checkScreen, chooseAccount, expect, signIn, test } from './portal';

test.describe.configure({ mode: 'serial' });

const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
const press = (page, name) => page.getByRole('button', { name }).click();

/** These screens do not refresh by themselves. */
const reloadUntil = (page, locator) =>
  expect(async () => {
    await page.reload();
    await expect(locator.first()).toBeVisible({ timeout: 500 });
  }).toPass();

test('an admin connects the claims system, retries its dead letter, and downloads a file', async ({ page }) => {
  const claims = await startReceiver();
  claims.answer = (response) => response.writeHead(401).end();
  try {
    await page.goto('/operations/partners');
    await chooseAccount(page, 'Ada Lindqvist');
    await follow(page, 'Add a partner');
    await page.getByLabel('Kind of connection').selectOption('Signed HTTPS webhook');
    await page.getByLabel('Name', { exact: true }).fill('Claims system');
    await page.getByLabel('Endpoint').fill(claims.url);
    await page.getByText('Yes', { exact: true }).click();
    await page.getByLabel('Secret').fill('password');
    await press(page, 'Add the partner');
    await expect(page.locator('.cw-error-summary')).toContainText('24 or more random bytes');
    await checkScreen(page, 'partner-new');
    await page.getByLabel('Secret').fill(randomBytes(32).toString('base64'));
    await press(page, 'Add the partner');

    await expect(page.getByText('No data-sharing agreement is in force today.')).toBeVisible();
    await page.getByLabel('title or number').fill('Coverage data agreement 2026');
    await page.getByLabel('First day').fill('7/1/2026');
    await press(page, 'Record the agreement');
    await expect(page.getByText('Ready', { exact: true })).toBeVisible();
    const partnerPage = page.url();
    await follow(page, 'Edit the partner');
    await page.getByLabel('Most requests a second').fill('50');
    await checkScreen(page, 'partner-edit');
    await press(page, 'Save');
    await expect(page.getByText('50 requests a second')).toBeVisible();

    await page.goto('/operations/coverage-feed');
    await page.getByLabel('Partner', { exact: true }).selectOption('Claims system');
    await checkScreen(page, 'coverage-feed');
    await press(page, 'Send the feed to this partner');
    await expect(page.getByRole('link', { name: 'Claims system' })).toBeVisible();

    await follow(page, 'Jobs');
    await page.waitForURL('/operations');
    await reloadUntil(page, page.getByRole('link', { name: 'Send a message to a partner' }));
    await checkScreen(page, 'operations');
    await page.getByLabel('First day').fill('1/1/2020');
    await page.getByLabel('Last day').fill('1/1/2020');
    await press(page, 'Count the events');
    await expect(page.getByText('Those days hold 0 events.')).toBeVisible();
    await follow(page, 'Send a message to a partner');
    await expect(page.getByText('did not accept our credentials')).toBeVisible();
    await checkScreen(page, 'dead-letter');
    claims.answer = (response) => response.end();
    await press(page, 'Retry now');
    await expect(page.getByRole('button', { name: 'Retry now' })).toBeHidden();

    await page.goto(partnerPage);
    await reloadUntil(page, page.getByRole('cell', { name: 'Delivered' }));
    expect(claims.received.at(-1).body).toContain('"coverage.changed"');
    await press(page, 'Test the connection');
    await expect(page.getByText('The partner answered, with HTTP status 200.')).toBeVisible();
    await checkScreen(page, 'partner');
  } finally {
    claims.stop();
  }

  await page.goto('/operations/coverage-feed');
  await follow(page, 'File 1');
  const download = page.waitForEvent('download');
  await press(page, 'Download the file');
  expect(readFileSync(await (await download).path(), 'utf8')).toMatch(/^sequence,action,.*\r\n1,start,/);
  await checkScreen(page, 'coverage-file');
});

test('an auditor reads every tab and runs the checks, and is offered no act', async ({ page }) => {
  await signIn(page, 'Audrey Marsh');
  const acts = page.getByRole('main').locator('form, .usa-button:not(.usa-button--unstyled)');
  await page.goto('/operations');
  await expect(acts).toHaveText(['Run the data checks']);
  await follow(page, 'Run the data checks');
  await expect(page.getByRole('row', { name: 'latest word on each period' })).toContainText('Holds');
  await checkScreen(page, 'data-checks');

  await page.goto('/operations/coverage-feed');
  await expect(acts).toHaveCount(0);
  await page.goto('/operations/partners');
  await expect(acts).toHaveCount(0);
  await checkScreen(page, 'partners');
  await follow(page, 'Claims system');
  await expect(page.getByText('Stored, encrypted')).toBeVisible();
  await expect(acts).toHaveCount(0);
  await page.goto(`${page.url()}/edit`);
  await expect(page.getByRole('heading', { name: 'Your role does not allow' })).toBeVisible();
});
