import type { ReactNode } from 'react';
import { Card, PageHeading } from '../ui/headings';
import { Link } from '../ui/link';

export function NotFound({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeading title="Not found" />
      <Card>
        <p>{children}</p>
        <Link href="/">Go to the start page</Link>
      </Card>
    </>
  );
}
