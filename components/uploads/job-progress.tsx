'use client';
import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useTransition } from 'react';
import { announce } from '../ui/announcer';
import './uploads.css';

interface Props {
  /** What is going on, such as "Checking the file". */
  doing: string;
  done: number;
  /** Left out while it is not known. */
  total?: number;
  /** What is counted. */
  of?: string;
}

/** Renders the page again every second for as long as it is on it, so show it only while the job runs. */
export function JobProgress({ doing, done, total, of = 'rows' }: Props): ReactNode {
  const router = useRouter();
  const [refreshing, startRefresh] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    const timer = setInterval(() => document.hidden || startRefresh(() => router.refresh()), 1000);
    return () => clearInterval(timer);
  }, [router, refreshing]);
  useEffect(() => () => announce(`${doing} has ended.`), [doing]);

  const [doneText, totalText] = [done, total].map((count) => count?.toLocaleString('en-US'));
  return (
    <div className="cw-card">
      <label className="cw-job">
        <strong>{doing}</strong>
        <progress className="cw-progress" value={total ? done : undefined} max={total} />
      </label>
      <p>
        {totalText ? `${doneText} of ${totalText} ${of}` : `${doneText} ${of} so far`}. This goes on if you close the
        page.
      </p>
    </div>
  );
}
