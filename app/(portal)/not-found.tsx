import type { ReactNode } from 'react';
import { NotFound } from '#components/shell/not-found';

export default function RecordNotFound(): ReactNode {
  return (
    <NotFound>That record does not exist, or is not yours to see. Check the address, or choose from the menu.</NotFound>
  );
}
