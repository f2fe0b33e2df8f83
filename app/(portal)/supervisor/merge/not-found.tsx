import type { ReactNode } from 'react';
import { NotFound } from '#components/shell/not-found';

export default function NothingToMerge(): ReactNode {
  return <NotFound>These records are merged already, or one of them has a case outside your unit.</NotFound>;
}
