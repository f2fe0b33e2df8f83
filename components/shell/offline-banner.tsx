'use client';
import { useOffline } from 'next/offline';
import type { ReactNode } from 'react';

export function OfflineBanner(): ReactNode {
  return (
    <div aria-live="polite" className="cw-offline">
      {useOffline() && (
        <p>You are offline. What you typed is kept, and this page catches up once the connection is back.</p>
      )}
    </div>
  );
}
