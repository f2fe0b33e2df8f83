import type { ReactNode } from 'react';
import type { VersionView } from '#server/rules/read-rules';
import { DownloadButton } from '../ui/download';
import { Card, Section } from '../ui/headings';
import { ImportForm } from './import-form';

/** Export and import of one graph, or without `name` of the whole ruleset. */
export function RulesFiles({
  version,
  name,
  canEdit,
}: {
  version: VersionView;
  name?: string;
  canEdit: boolean;
}): ReactNode {
  const exportButton = (
    <DownloadButton from={{ path: 'rules.export', input: { key: version.key, at: version.at, name } }}>
      {name ? 'Export this table' : 'Export the whole ruleset'}
    </DownloadButton>
  );
  if (!canEdit) return <p>{exportButton}</p>;
  return (
    <Section title="As a file" actions={exportButton}>
      <Card>
        <ImportForm key={version.revision} version={version} name={name} />
      </Card>
    </Section>
  );
}
