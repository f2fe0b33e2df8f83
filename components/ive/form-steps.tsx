'use client';
// The three steps of the guided form in which a worker attests.
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { deprivationFields, familyFields, personFields, removalFields, uncommonPersonFields } from '#server/ive/fields';
import type { FormChild, FormView } from '#server/ive/read-form';
import type { Fields } from '#server/platform/fields';
import { formatDate } from '#server/platform/format';
import { Question, Tick } from '../form/controls';
import { useRefusal } from '../form/form';
import { Questions } from '../form/questions';
import { Benefits } from '../screening/benefits';
import { announce } from '../ui/announcer';
import { Card } from '../ui/headings';

interface Props {
  form: FormView;
}

type Included = FormChild & { path: string };
/** A group of boxes gives `false` for none, and a lone value when it has only one box. */
type Ticked = string[] | string | false;

const idsIn = (...groups: Ticked[]): string[] => groups.flat().filter((id) => id !== false);

function useIncluded({ episodes }: FormView): Included[] {
  const ticks = useWatch({ name: episodes.map((_, index) => `children.${index}.include`) });
  return episodes.flatMap((child, index) => (ticks[index] ? { ...child, path: `children.${index}` } : []));
}

function Group({ title, children, ...heading }: Parameters<typeof Card>[0] & { title: string }): ReactNode {
  return (
    <div role="group" aria-label={title} data-group={title}>
      <Card title={title} {...heading}>
        {children}
      </Card>
    </div>
  );
}

/** Each child's own answers. Siblings' are mostly alike, so they can start as a copy of the first child's. */
function EachChild({ form, fields }: Props & { fields: Fields }): ReactNode {
  const { getValues, setValue } = useFormContext();
  const included = useIncluded(form);

  function copy(from: Included, to: Included): void {
    for (const name of Object.keys(fields)) {
      const answer: unknown = getValues(`${from.path}.${name}`);
      const swapped = (): string[] => idsIn(answer as Ticked).map((id) => (id === to.childId ? from.childId : id));
      setValue(`${to.path}.${name}`, name === 'siblingIds' ? swapped() : answer);
    }
    announce(`Copied. Check that each answer is true of ${to.name}.`);
  }

  const [first] = included;
  return included.map((child) => (
    <Group
      key={child.episodeId}
      title={child.name}
      lead={`Removed ${formatDate(child.removedOn)}`}
      actions={
        first &&
        child !== first && (
          <button type="button" className="usa-button usa-button--unstyled" onClick={() => copy(first, child)}>
            Copy the answers from {first.name}
          </button>
        )
      }
    >
      <Questions fields={fields} path={child.path} people={form.people.filter(({ id }) => id !== child.childId)} />
    </Group>
  ));
}

export function RemovalStep({ form }: Props): ReactNode {
  const isChoice = form.episodes.length > 1 || form.answers.children.some(({ include }) => !include);
  return (
    <>
      {isChoice && (
        <Card>
          <Question name="children" label="Children to determine" group>
            {() => (
              <div className="cw-ticks">
                {form.episodes.map(({ episodeId, name, removedOn, isDetermined }, index) => (
                  <Tick key={episodeId} name={`children.${index}.include`}>
                    {name}{' '}
                    <span className="cw-quiet">
                      ({formatDate(removedOn)}
                      {isDetermined && ', determined before'})
                    </span>
                  </Tick>
                ))}
              </div>
            )}
          </Question>
        </Card>
      )}
      <EachChild form={form} fields={removalFields} />
    </>
  );
}

function Means({ form, index }: Props & { index: number }): ReactNode {
  const path = `people.${index}`;
  const problems = useRefusal()?.problems ?? [];
  const isUncommon = Object.keys(uncommonPersonFields).some(
    (name) => !!form.answers.people[index]?.[name] || problems.some(({ field }) => field === `${path}.${name}`),
  );
  return (
    <>
      <Questions fields={personFields} path={path} />
      <details className="cw-disclosure" open={isUncommon || undefined}>
        <summary>Dependent care, a student’s earnings, adoption assistance or ineligibility</summary>
        <Questions fields={uncommonPersonFields} path={path} people={form.people} />
      </details>
    </>
  );
}

export function HomeStep({ form }: Props): ReactNode {
  const included = useIncluded(form);
  const relatives = useWatch({ name: included.flatMap(({ path }) => [`${path}.parentIds`, `${path}.siblingIds`]) });
  const atHome = [...included.map(({ childId }) => childId), ...idsIn(...(relatives as Ticked[]))];
  return (
    <>
      <EachChild form={form} fields={familyFields} />
      <p>
        Give each person’s income and resources in the eligibility month, not today’s. Siblings share these answers.
      </p>
      {form.people.map(
        ({ id, name }, index) =>
          atHome.includes(id) && (
            <Group key={id} title={`Income and resources of ${name}`}>
              <Benefits name={name} benefits={form.benefits.filter(({ personId }) => personId === id)} />
              <Means form={form} index={index} />
            </Group>
          ),
      )}
    </>
  );
}

export function DeprivationStep({ form }: Props): ReactNode {
  return <EachChild form={form} fields={deprivationFields} />;
}
