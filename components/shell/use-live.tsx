'use client';
import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { client } from '../api';
import { useCarefulRefresh } from './use-careful-refresh';

function onVisibilityChange(notify: () => void): () => void {
  document.addEventListener('visibilitychange', notify);
  return () => document.removeEventListener('visibilitychange', notify);
}

/**
 * Renders the page again at each update from a live procedure.
 * Only a visible tab holds a stream, because a browser allows six connections to one host.
 */
export function useLive(
  path: 'cases.live' | 'medicaid.live',
  caseId: string | undefined,
  onUpdate?: (update: unknown) => void,
): void {
  const refresh = useCarefulRefresh();
  const visible = useSyncExternalStore(
    onVisibilityChange,
    () => document.visibilityState === 'visible',
    () => false,
  );
  const onData = useEffectEvent((update: unknown) => {
    onUpdate?.(update);
    refresh();
  });

  useEffect(() => {
    if (!visible) return;
    let retry = 0;
    let stream = connect();
    function connect(): { unsubscribe: () => void } {
      const again = (): unknown => (retry = window.setTimeout(() => (stream = connect()), 3000));
      return client.subscription(
        path,
        { caseId },
        { onData: (update) => onData(update), onError: again, onComplete: again },
      );
    }
    return () => {
      stream.unsubscribe();
      clearTimeout(retry);
    };
  }, [caseId, path, visible]);
}
