import type { ReactNode } from 'react';
import { columnNames, fixedWords } from '#server/conversion/export/layout';
import type { BatchView } from '#server/conversion/read-batch';
import { looseKey } from '#server/platform/typed';
import { CommandForm } from '../form/command-form';
import { Select } from '../form/controls';
import { DownloadButton } from '../ui/download';
import { Card, Section } from '../ui/headings';
import { Table } from '../ui/table';

/** What is mapped already, and then what is not, once each. */
function mappable<Entry extends { theirs: string; column?: string }>(
  mapped: (Entry & { ours: string })[],
  unknown: Entry[],
): (Entry & { ours: string })[] {
  const keyOf = ({ column = '', theirs }: Entry): string => `${column}:${looseKey(theirs)}`;
  const all = [...mapped, ...unknown.map((entry) => ({ ...entry, ours: '' }))];
  return all.filter(
    (entry, index) => looseKey(entry.theirs) && all.findIndex((other) => keyOf(other) === keyOf(entry)) === index,
  );
}

const optionsOf = (words: readonly string[]): [string, string][] => words.map((word) => [word, word]);

function Mapped({ columns, codes }: BatchView['mapping']): ReactNode {
  const rows = [...columns.map((entry) => ({ ...entry, column: 'The headings' })), ...codes].map(
    ({ column, theirs, ours }) => ({ id: column + theirs, cells: [theirs, column, ours] }),
  );
  return <Table caption="The mapping" headings={['The source has', 'In', 'It stands for']} rows={rows} />;
}

export function MappingForm({ batch }: { batch: BatchView }): ReactNode {
  const { batchId, mapping, deliveries, state, mayChange } = batch;
  const unread = deliveries[0]?.unread;
  const columns = mappable(mapping.columns, unread?.headings.map((theirs) => ({ theirs })) ?? []);
  const codes = mappable(mapping.codes, unread?.codes ?? []);
  const isMapped = mapping.columns.length + mapping.codes.length > 0;
  const download = { fileName: 'mapping.json', text: JSON.stringify(mapping, null, 2) };
  const defaults = { batchId, mapping: { columns, codes } };
  const isEditable = mayChange && state === 'staging' && batch.review && columns.length + codes.length > 0;
  return (
    <Section
      title="Headings and codes"
      lead="Say what the source’s own headings and codes stand for. The next batch starts with the same mapping."
      actions={isMapped && <DownloadButton from={download}>Download the mapping, for the command line</DownloadButton>}
    >
      <Card>
        {isEditable ? (
          <CommandForm
            key={JSON.stringify(defaults)}
            command="conversion.saveMapping"
            defaults={defaults}
            submit="Save the mapping"
            done="The mapping is saved."
            secondary
          >
            <div className="cw-questions">
              {columns.map(({ theirs }, index) => (
                <Select
                  key={theirs}
                  name={`mapping.columns.${index}.ours`}
                  label={`The column “${theirs}” is`}
                  options={optionsOf(columnNames)}
                  optional
                />
              ))}
              {codes.map(({ column, theirs }, index) => (
                <Select
                  key={column + theirs}
                  name={`mapping.codes.${index}.ours`}
                  label={`In ${column}, “${theirs}” means`}
                  options={optionsOf(fixedWords[column])}
                  optional
                />
              ))}
            </div>
            <p className="cw-hint">
              If the latest file had anything to map, saving checks it again, and you have then staged it.
            </p>
          </CommandForm>
        ) : isMapped ? (
          <Mapped {...mapping} />
        ) : (
          <p className="cw-empty">
            Nothing is mapped. Any heading or code that a file has and Casewright does not know is offered here.
          </p>
        )}
      </Card>
    </Section>
  );
}
