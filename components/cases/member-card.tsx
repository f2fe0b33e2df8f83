import type { ReactNode } from 'react';
import { factKindNames, factKinds } from '#server/cases/fact-kinds';
import { factSources, verifications } from '#server/cases/fields';
import type { CaseFile, CaseMember, RecordedFact } from '#server/cases/read-case';
import type { Permission } from '#server/platform/access';
import { ageOn } from '#server/platform/dates';
import { describeAnswers } from '#server/platform/field-text';
import { formatDate, fullName } from '#server/platform/format';
import { Answers } from '../ui/details';
import { Card } from '../ui/headings';
import { Link } from '../ui/link';
import { Table } from '../ui/table';
import { Tag } from '../ui/tag';
import { peopleIn } from './form-values';
import { SsnReveal } from './ssn-reveal';

function period({ effectiveFrom, effectiveTo }: RecordedFact): string {
  return effectiveTo
    ? `${formatDate(effectiveFrom)} to ${formatDate(effectiveTo)}`
    : `From ${formatDate(effectiveFrom)}`;
}

const evidence = ({ source, verification }: RecordedFact): string =>
  `${factSources[source]}, ${verifications[verification].toLowerCase()}`;

export function MemberCard({
  file,
  member,
  permissions,
}: {
  file: CaseFile;
  member: CaseMember;
  permissions: Permission[];
}): ReactNode {
  const { personId, birthDate, ssnLastFour, leftOn, joinedOn, removedOn, history, inForce } = member;
  const name = fullName(member);
  const base = `/cases/${file.caseId}/members/${personId}`;
  const canEdit = permissions.includes('case.edit');
  const nameOf = (id: string): string => peopleIn(file).find((person) => person.id === id)?.name ?? '';
  const answers = ({ kind, value }: RecordedFact): ReactNode => (
    <Answers answers={describeAnswers(factKinds[kind].fields, { ...value }, nameOf)} />
  );
  const editLink = (verb: string, what: string, href: string): ReactNode =>
    canEdit && (
      <Link href={href} aria-label={`${verb} ${what} of ${name}`}>
        {verb}
      </Link>
    );
  const upcoming = history.filter(({ corrected, effectiveFrom }) => !corrected && effectiveFrom > file.asOf);
  const facts = factKindNames.flatMap((kind) => [...inForce, ...upcoming].filter((fact) => fact.kind === kind));

  return (
    <Card
      title={name}
      lead={
        <>
          Born {formatDate(birthDate)}
          {birthDate <= file.asOf && `, age ${ageOn(birthDate, file.asOf)}`} ·{' '}
          {ssnLastFour ? (
            <SsnReveal caseId={file.caseId} personId={personId} lastFour={ssnLastFour} name={name} />
          ) : (
            'No SSN on record'
          )}
          {member.legacyId && ` · Legacy id ${member.legacyId}`}
          {joinedOn > file.openedOn && ` · Joined ${formatDate(joinedOn)}`}
          {removedOn && ` · Removed from the home ${formatDate(removedOn)}`}{' '}
          {leftOn && <Tag label={`Left ${formatDate(leftOn)}`} tone="neutral" />}
        </>
      }
      actions={
        canEdit && (
          <>
            <Link href={`${base}/details`} aria-label={`Edit name and identity of ${name}`}>
              Edit name and identity
            </Link>
            <Link href={`${base}/facts`} aria-label={`Add or update facts about ${name}`}>
              Add or update facts
            </Link>
          </>
        )
      }
    >
      {facts.length === 0 ? (
        <p className="cw-empty">No facts are recorded for this date.</p>
      ) : (
        <Table
          caption={`Facts about ${name}`}
          headings={['Fact', 'What is known', 'Period', 'Source', ...(canEdit ? ['Action'] : [])]}
          rows={facts.map((fact) => ({
            id: fact.id,
            cells: [
              factKinds[fact.kind].title,
              answers(fact),
              fact.effectiveFrom > file.asOf ? <Tag key="later" label={period(fact)} tone="running" /> : period(fact),
              evidence(fact),
              ...(canEdit ? [editLink('Update', factKinds[fact.kind].title, `${base}/facts?kind=${fact.kind}`)] : []),
            ],
          }))}
        />
      )}
      {history.length > 0 && (
        <details className="cw-disclosure">
          <summary>History and corrections</summary>
          <Table
            caption={`Everything recorded about ${name}`}
            headings={['Fact', 'What was recorded', 'Period', 'Source', 'Entered by', 'Correction']}
            rows={history.toReversed().map((fact) => ({
              id: fact.id,
              cells: [
                factKinds[fact.kind].title,
                answers(fact),
                period(fact),
                evidence(fact),
                fact.author ?? 'Casewright',
                fact.corrected ? (
                  <Tag key="corrected" label="Corrected" tone="neutral" />
                ) : (
                  editLink('Correct', factKinds[fact.kind].title, `${base}/facts?corrects=${fact.id}`)
                ),
              ],
            }))}
          />
        </details>
      )}
    </Card>
  );
}
