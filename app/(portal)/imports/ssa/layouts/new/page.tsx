import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, firstValues, type Page, requirePermission } from '#app/server-api';
import { CommandForm } from '#components/form/command-form';
import { Questions } from '#components/form/questions';
import { Card, Section } from '#components/ui/headings';
import { SubPage } from '#components/ui/sub-page';
import { toTyped } from '#server/platform/field-text';
import { codeFields, controlFields, layoutFields, recordFields, shapeFields } from '#server/ssa/files/fields';

export const metadata: Metadata = { title: 'Add a layout' };

export default async function NewLayout({ searchParams }: Page): Promise<ReactNode> {
  await requirePermission('imports.write');
  const [{ source, version }, layouts] = await Promise.all([firstValues(searchParams), api.ssaFiles.layouts({})]);
  const start = layouts.find((each) => each.source === source && String(each.version) === version)?.layout;
  return (
    <SubPage
      back={{ href: '/imports/ssa', label: 'Social Security files' }}
      title="Add a layout"
      lead="Files of this kind are read by it from now on. Earlier versions are kept."
    >
      <CommandForm
        command="ssaFiles.addLayout"
        defaults={toTyped(layoutFields, { source, ...start, name: undefined })}
        submit="Save the layout"
        then="/imports/ssa/new/:source"
      >
        <Section title="The file">
          <Card>
            <Questions fields={shapeFields} />
          </Card>
        </Section>
        <Section
          title="Where each value is"
          lead="For fixed-width records, give the first and last positions, counting from 1, like 2-10. For an extract, give the column’s heading. Dates need four-digit years."
        >
          <Card>
            <Questions fields={{ ...recordFields, ...codeFields, ...controlFields }} />
          </Card>
        </Section>
      </CommandForm>
    </SubPage>
  );
}
