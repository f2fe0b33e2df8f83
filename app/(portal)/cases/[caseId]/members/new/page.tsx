import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type CasePage, me } from '#app/server-api';
import { CaseTask } from '#components/cases/case-frame';
import { blankMember, peopleIn } from '#components/cases/form-values';
import { DifferentPerson, NewMember } from '#components/cases/new-member';
import { CommandForm } from '#components/form/command-form';
import { Questions } from '#components/form/questions';
import { evidenceFields, joiningFields } from '#server/cases/fields';
import { formatTypedDate } from '#server/platform/format';
import { openTask } from '../../open-task';

export const metadata: Metadata = { title: 'Add a member' };

export default async function AddMember({ params }: CasePage): Promise<ReactNode> {
  const [file, { today }] = await Promise.all([openTask((await params).caseId, 'case.edit'), me()]);
  const { caseId, version } = file;
  const defaults = {
    caseId,
    version,
    member: blankMember(crypto.randomUUID()),
    differentPerson: false,
    joinedOn: formatTypedDate(today),
    source: 'client',
    verification: 'unverified',
  };
  return (
    <CaseTask file={file} title="Add a member">
      <CommandForm
        command="cases.addMember"
        defaults={defaults}
        submit="Add to the household"
        then={`/cases/${caseId}`}
      >
        <NewMember path="member" relatives={peopleIn(file)} />
        <Questions fields={{ ...joiningFields, ...evidenceFields }} />
        <DifferentPerson />
      </CommandForm>
    </CaseTask>
  );
}
