import type { ReactNode } from 'react';
import { NotFound } from '#components/shell/not-found';
import { NOTHING_TO_MERGE } from '#server/cases/merge-candidates';

export default function NothingToMerge(): ReactNode {
  return <NotFound>{NOTHING_TO_MERGE}</NotFound>;
}
