import { inspect } from 'node:util';
import { expect, test, vi } from 'vitest';
import { sessionOf } from '#server/platform/auth';
import { api } from './server-api';

vi.mock('next/headers', () => ({ cookies: () => ({}) }));
vi.mock('#server/platform/auth');

test('a fault reaches Next.js, which prints it, as its class alone', async () => {
  vi.mocked(sessionOf).mockRejectedValue(Object.assign(new Error('invalid input: "Dorothy Hale"'), { code: '22P02' }));
  const printed = inspect(await api.session.me().catch((error) => error), { depth: null });
  expect(printed).toContain('A page could not read its data (22P02).');
  expect(printed).not.toContain('Dorothy');
});
