'use client';
import type { ReactNode } from 'react';
import { PAGE_FAILED, TryAgain } from '#components/shell/page-failed';
import { Card, PageHeading } from '#components/ui/headings';

/** One page has failed. The menu and the search stay, so that other work goes on. */
export default function PageFailed(): ReactNode {
  return (
    <>
      <PageHeading title={PAGE_FAILED} />
      <Card>
        <TryAgain />
      </Card>
    </>
  );
}
