import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { api, loadList, me, type Page } from '#app/server-api';
import { SsaFileCards } from '#components/ssa-files/ssa-file-cards';
import { DataList } from '#components/ui/data-list';
import { Details } from '#components/ui/details';
import { Card, Section } from '#components/ui/headings';
import { ButtonLink, Link } from '#components/ui/link';
import { SubPage } from '#components/ui/sub-page';
import { describeAnswers } from '#server/platform/field-text';
import { fileSources, layoutFields } from '#server/ssa/files/fields';

export const metadata: Metadata = { title: 'Social Security files' };

export default async function SsaFiles({ searchParams }: Page): Promise<ReactNode> {
  const [batches, layouts, { permissions }] = await Promise.all([
    loadList('ssaFiles.all', {}, searchParams),
    api.ssaFiles.layouts({}),
    me(),
  ]);
  const canLoad = permissions.includes('imports.write');
  return (
    <SubPage
      back={{ href: '/imports', label: 'All imports' }}
      title="Social Security files"
      lead="Each is checked against its control totals before it applies."
    >
      {canLoad && (
        <Section title="Load a file">
          <SsaFileCards />
        </Section>
      )}
      <DataList title="Files so far" empty="No SDX or BENDEX file has been uploaded yet." {...batches} />
      <Section
        title="Layouts"
        lead="A layout says where each value is in your agency’s file. A change makes a new version."
        actions={
          canLoad && (
            <ButtonLink secondary href="/imports/ssa/layouts/new">
              Add a layout
            </ButtonLink>
          )
        }
      >
        {layouts.length === 0 && <p className="cw-empty">There is none yet. Add one before loading a file.</p>}
        {layouts.map(({ source, version, layout }) => (
          <Card
            key={source + String(version)}
            title={`${fileSources[source]}, version ${version}`}
            lead={layout.name}
            actions={
              canLoad && (
                <Link href={`/imports/ssa/layouts/new?source=${source}&version=${version}`}>Start from this one</Link>
              )
            }
          >
            <details className="cw-disclosure">
              <summary>Where each value is</summary>
              <Details items={describeAnswers(layoutFields, layout, String).slice(2)} />
            </details>
          </Card>
        ))}
      </Section>
    </SubPage>
  );
}
