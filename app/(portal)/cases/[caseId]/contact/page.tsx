import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { CasePage } from '#app/server-api';
import { CaseTask } from '#components/cases/case-frame';
import { CommandForm } from '#components/form/command-form';
import { FollowNewerEdits } from '#components/form/follow-newer-edits';
import { Questions } from '#components/form/questions';
import { contactFields } from '#server/cases/fields';
import { toTyped } from '#server/platform/field-text';
import { openTask } from '../open-task';

export const metadata: Metadata = { title: 'Contact details' };

export default async function EditContact({ params }: CasePage): Promise<ReactNode> {
  const file = await openTask((await params).caseId, 'case.edit');
  const { caseId, version } = file;
  const fields = contactFields(file.counties);
  const defaults = { caseId, version, contact: toTyped(fields, file.contact) };
  return (
    <CaseTask file={file} title="Contact details">
      <CommandForm command="cases.updateContact" defaults={defaults} submit="Save" then={`/cases/${caseId}`}>
        <FollowNewerEdits defaults={defaults} />
        <Questions fields={fields} path="contact" />
      </CommandForm>
    </CaseTask>
  );
}
