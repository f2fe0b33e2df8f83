import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { demoSettings, prepareDemoDatabase } from '#cli/demo/prepare-database';
import { db } from '#server/platform/database';
import { keepEnvironment } from './environment';
import { scratch } from './scratch-services';

declare module 'vitest' {
  interface ProvidedContext {
    templateSettings: Record<string, string>;
  }
}

/** Prepares one database, with rules and staff, that each test file copies. */
export default async function setup(project: Pick<TestProject, 'provide'>): Promise<() => Promise<void>> {
  const restoreEnvironment = keepEnvironment();
  const [postgres, home] = await Promise.all([scratch(), mkdtemp(join(tmpdir(), 'casewright-keys-'))]);
  const stop = (): Promise<void> => postgres.stop().then(() => rm(home, { recursive: true }));
  try {
    process.env.CASEWRIGHT_HOME = home;
    delete process.env.CASEWRIGHT_TODAY;
    const templateSettings = demoSettings({ databaseUrl: postgres.url, redisUrl: 'redis://redis.invalid' });
    Object.assign(process.env, templateSettings);
    await prepareDemoDatabase({ isOwn: true });
    await db().$disconnect();
    project.provide('templateSettings', templateSettings);
    return stop;
  } catch (error) {
    await stop();
    throw error;
  } finally {
    restoreEnvironment();
  }
}

/** The same database, for a benchmark that needs no portal. */
export async function withScratchDatabase<Result>(use: () => Promise<Result>): Promise<Result> {
  let prepared = {};
  const stop = await setup({ provide: (_, templateSettings) => (prepared = templateSettings) });
  Object.assign(process.env, prepared);
  try {
    return await use();
  } finally {
    await db().$disconnect();
    await stop();
  }
}
