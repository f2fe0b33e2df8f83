import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, me, type Page } from '#app/server-api';
import { JobDetails, RetryJob } from '#components/operations/job-details';
import { SubPage } from '#components/ui/sub-page';

export const metadata: Metadata = { title: 'Job' };

export default async function Job({ params }: Page<{ jobId: string }>): Promise<ReactNode> {
  const [job, { permissions }] = await Promise.all([api.operations.job(await params), me()]);
  return (
    <SubPage back={{ href: '/operations', label: 'Operations' }} title={job.label}>
      <JobDetails job={job} />
      {permissions.includes('operations.act') && <RetryJob job={job} />}
    </SubPage>
  );
}
