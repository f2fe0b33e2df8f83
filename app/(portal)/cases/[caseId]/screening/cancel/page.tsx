import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { api, type CasePage } from '#app/server-api';
import { CaseTask } from '#components/cases/case-frame';
import { CommandForm } from '#components/form/command-form';
import { openTask } from '../../open-task';

export const metadata: Metadata = { title: 'Cancel the screening' };

export default async function CancelScreening({ params }: CasePage): Promise<ReactNode> {
  const { caseId } = await params;
  const [file, { run, problem }] = await Promise.all([
    openTask(caseId, 'screening.work', '/screening'),
    api.ssa.read({ caseId }),
  ]);
  const back = `/cases/${caseId}/screening`;
  if (!run || problem !== 'run-pending') redirect(back);
  return (
    <CaseTask file={file} tab="/screening" title="Cancel this screening?">
      <CommandForm
        command="ssa.cancel"
        defaults={{ caseId, runId: run.id }}
        submit="Cancel the screening"
        then={back}
        done="Cancelled."
      >
        <p>
          Nothing more will be sent to Social Security. Benefits that it has already reported are kept. This cannot be
          undone, and the household must be screened again before IV-E is determined.
        </p>
      </CommandForm>
    </CaseTask>
  );
}
