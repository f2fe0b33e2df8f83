import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { api, type CasePage } from '#app/server-api';
import { CaseTask } from '#components/cases/case-frame';
import { CommandForm } from '#components/form/command-form';
import { Questions } from '#components/form/questions';
import { Section } from '#components/ui/headings';
import { toTyped } from '#server/platform/field-text';
import { exceptionFields, exceptionReasons } from '#server/ssa/fields';
import { openTask } from '../../../../open-task';

export const metadata: Metadata = { title: 'Screening exception' };

export default async function RecordException({ params }: CasePage<{ personId: string }>): Promise<ReactNode> {
  const { caseId, personId } = await params;
  const [file, tab] = await Promise.all([openTask(caseId, 'screening.work', '/screening'), api.ssa.read({ caseId })]);
  const { name, hasSsn, exception } = tab.members.find((member) => member.personId === personId) ?? notFound();
  const back = `/cases/${caseId}/screening`;
  const options = Object.fromEntries(
    Object.entries(exceptionReasons).filter(([reason]) => (reason === 'checked_by_hand' ? tab.byHandOnly : !hasSsn)),
  );
  const { reason, account, followUpOn } = exception ?? {};
  const known = toTyped(exceptionFields, { reason, account, followUpOn: followUpOn ?? undefined });

  return (
    <CaseTask
      file={file}
      tab="/screening"
      title={`Screening exception for ${name}`}
      lead="This person will not be sent to Social Security. The exception goes to your supervisor for review, and shows on the IV-E determination. Any earlier screening of the household stops counting."
    >
      {Object.keys(options).length === 0 ? (
        <p>An SSN is on record, and Casewright can ask Social Security itself. Screen the household instead.</p>
      ) : (
        <CommandForm
          command="ssa.recordException"
          defaults={{ caseId, personId, ...known }}
          submit="Record the exception"
          then={back}
        >
          <Questions fields={{ ...exceptionFields, reason: { ...exceptionFields.reason, options } }} />
        </CommandForm>
      )}
      {exception && (
        <Section
          title="Recorded by mistake?"
          lead="Without its exception, this person must be screened like everyone else."
        >
          <CommandForm
            command="ssa.withdrawException"
            defaults={{ caseId, exceptionId: exception.id }}
            submit="Withdraw the exception"
            secondary
            then={back}
          />
        </Section>
      )}
    </CaseTask>
  );
}
