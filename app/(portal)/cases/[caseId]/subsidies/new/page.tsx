import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { CasePage } from '#app/server-api';
import { CaseTask } from '#components/cases/case-frame';
import { CommandForm } from '#components/form/command-form';
import { Questions } from '#components/form/questions';
import { livingThere } from '#components/subsidies/acts';
import { Card, Section } from '#components/ui/headings';
import { toTyped } from '#server/platform/field-text';
import { enrolmentFields, openPrograms } from '#server/subsidies/fields';
import { programs } from '#server/subsidies/policy';
import { openTask } from '../../open-task';

export const metadata: Metadata = { title: 'Enroll a child in a subsidy' };

export default async function Enroll({ params }: CasePage): Promise<ReactNode> {
  const file = await openTask((await params).caseId, 'subsidies.work', '/subsidies');
  const { conditionsMet, ...details } = enrolmentFields;
  return (
    <CaseTask
      file={file}
      tab="/subsidies"
      title="Enroll a child in a subsidy"
      lead="Nothing is paid until someone else approves. The child and the caregiver must be in the household first."
    >
      <CommandForm
        command="subsidies.enroll"
        defaults={{ caseId: file.caseId, ...toTyped(enrolmentFields, {}) }}
        submit="Ask for approval"
        then={`/cases/${file.caseId}/subsidies/:agreementId`}
      >
        <Card>
          <Questions fields={details} people={livingThere(file)} />
        </Card>
        <Section title="Conditions">
          <Card>
            {openPrograms.map((program) => (
              <details key={program} className="cw-disclosure">
                <summary>{programs[program].name}</summary>
                <ul>
                  {programs[program].conditions?.map((condition) => (
                    <li key={condition}>{condition}</li>
                  ))}
                </ul>
              </details>
            ))}
            <Questions fields={{ conditionsMet }} />
          </Card>
        </Section>
      </CommandForm>
    </CaseTask>
  );
}
