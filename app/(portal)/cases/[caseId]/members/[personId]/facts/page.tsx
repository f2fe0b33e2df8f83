import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { type CasePage, firstValues, me } from '#app/server-api';
import { CaseTask } from '#components/cases/case-frame';
import { FactSections } from '#components/cases/fact-sections';
import { factValues, peopleIn } from '#components/cases/form-values';
import { CommandForm } from '#components/form/command-form';
import { Questions } from '#components/form/questions';
import { factKindNames } from '#server/cases/fact-kinds';
import { evidenceFields, periodFields } from '#server/cases/fields';
import { toTyped } from '#server/platform/field-text';
import { fullName } from '#server/platform/format';
import { openTask } from '../../../open-task';

export const metadata: Metadata = { title: 'Facts' };

/** `?kind=` opens one section, and `?corrects=` replaces one entry. */
export default async function RecordFacts({
  params,
  searchParams,
}: CasePage<{ personId: string }>): Promise<ReactNode> {
  const [{ caseId, personId }, query] = await Promise.all([params, firstValues(searchParams)]);
  const [file, { today }] = await Promise.all([openTask(caseId, 'case.edit'), me()]);
  const member = file.members.find((candidate) => candidate.personId === personId) ?? notFound();
  const wrong = query.corrects ? (member.history.find(({ id }) => id === query.corrects) ?? notFound()) : undefined;
  const asked = factKindNames.filter((kind) => kind === (wrong?.kind ?? query.kind));

  const fields = { ...periodFields, ...evidenceFields };
  const defaults = {
    caseId,
    personId,
    version: file.version,
    correctsId: wrong?.id,
    ...toTyped(fields, {
      effectiveFrom: wrong?.effectiveFrom ?? (member.joinedOn > today ? member.joinedOn : today),
      effectiveTo: wrong?.effectiveTo ?? undefined,
      source: wrong?.source ?? 'client',
      verification: wrong?.verification ?? 'unverified',
    }),
    facts: factValues(wrong ? [wrong] : member.inForce, asked),
  };
  const lead = wrong
    ? 'For an entry that was never true. The old one stays in the history, marked as corrected.'
    : 'For something new, or newly known. What was true before stays in the history.';

  return (
    <CaseTask
      file={file}
      title={`${wrong ? 'Correct a fact about' : 'Update facts about'} ${fullName(member)}`}
      lead={lead}
    >
      <CommandForm
        command="cases.recordFacts"
        defaults={defaults}
        submit={wrong ? 'Save the correction' : 'Save'}
        then={`/cases/${caseId}`}
      >
        <FactSections
          path="facts"
          required={asked}
          offered={asked.length > 0 ? [] : factKindNames}
          relatives={peopleIn(file, personId)}
        />
        <Questions fields={fields} />
      </CommandForm>
    </CaseTask>
  );
}
