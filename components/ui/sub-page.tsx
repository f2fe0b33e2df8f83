import type { ComponentProps, ReactNode } from 'react';
import { PageHeading } from './headings';
import { Link } from './link';

/** A page under another, with the way back. */
export function SubPage({
  back,
  children,
  ...heading
}: ComponentProps<typeof PageHeading> & { back: { href: string; label: string }; children: ReactNode }): ReactNode {
  return (
    <>
      <p className="cw-back">
        <Link href={back.href}>{back.label}</Link>
      </p>
      <PageHeading {...heading} />
      {children}
    </>
  );
}
