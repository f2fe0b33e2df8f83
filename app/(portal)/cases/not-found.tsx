import type { ReactNode } from 'react';
import { NotFound } from '#components/shell/not-found';

export default function CaseNotFound(): ReactNode {
  return (
    <NotFound>
      That record does not exist or is not in your caseload. Search for the person to see who holds their case.
    </NotFound>
  );
}
