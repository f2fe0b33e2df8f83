// Test files share a process, so that each library is loaded once. Our own modules and their state start afresh in each.
import { AsyncLocalStorage } from 'node:async_hooks';
import { afterAll, vi } from 'vitest';
import { keepEnvironment } from './environment';

const restoreEnvironment = keepEnvironment();

afterAll(() => {
  vi.useRealTimers().unstubAllEnvs().resetModules();
  restoreEnvironment();
  process.exitCode = undefined;
  for (const key of Object.getOwnPropertySymbols(globalThis)) {
    if (!key.description?.startsWith('casewright.')) continue;
    const kept: unknown = Reflect.get(globalThis, key);
    // Each one left on would slow every promise in the files that follow.
    if (kept instanceof AsyncLocalStorage) kept.disable();
    Reflect.deleteProperty(globalThis, key);
  }
});
