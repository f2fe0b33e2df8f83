'use client';
import type { ReactNode } from 'react';

export const PAGE_FAILED = 'This page could not be shown';

export function TryAgain(): ReactNode {
  return (
    <>
      <p>Nothing that you saved is lost. Try again in a moment, and tell your help desk if it keeps happening.</p>
      <button type="button" className="usa-button" onClick={() => location.reload()}>
        Try again
      </button>
    </>
  );
}
