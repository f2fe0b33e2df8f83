'use client';
import type { ReactNode } from 'react';
import { PAGE_FAILED, TryAgain } from '#components/shell/page-failed';
import { Standalone } from '#components/shell/standalone';

/** For when even the menu cannot be shown, as when the database is down. */
export default function Unavailable(): ReactNode {
  return (
    <Standalone title={PAGE_FAILED}>
      <TryAgain />
    </Standalone>
  );
}
