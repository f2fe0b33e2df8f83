import type { ReactNode } from 'react';

export interface Heading {
  label: string;
  /** Replaces the label in the header, such as with a link that sorts. */
  content?: ReactNode;
  sorted?: 'ascending' | 'descending';
}

interface Props {
  /** Read out by screen readers. */
  caption: string;
  headings: (string | Heading)[];
  rows: { id: string; cells: ReactNode[] }[];
}

/** No longer than a date, so it is kept on one line. */
const isBrief = (cell: ReactNode): boolean => typeof cell === 'string' && cell.length <= 'Nov 30, 2026'.length;

/**
 * On a narrow screen each row becomes a stack of labelled lines. The first cell names its row.
 * A column in which no row has anything is left out.
 */
export function Table({ caption, headings: given, rows }: Props): ReactNode {
  const isUsed = given.map(
    (_, column) => column === 0 || rows.some(({ cells }) => cells[column] === 0 || !!cells[column]),
  );
  const used = <Item,>(items: Item[]): Item[] => items.filter((_, column) => isUsed[column]);
  const headings = used(given).map((heading): Heading => (typeof heading === 'string' ? { label: heading } : heading));
  const shown = rows.map(({ id, cells }) => ({ id, cells: used(cells) }));
  return (
    <table className="usa-table usa-table--borderless cw-table">
      <caption className="usa-sr-only">{caption}</caption>
      <thead>
        <tr>
          {headings.map(({ label, content, sorted }) => (
            <th key={label} scope="col" aria-sort={sorted}>
              {content ?? label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {shown.map(({ id, cells: [name, ...cells] }) => (
          <tr key={id}>
            <th scope="row">{name}</th>
            {cells.map((cell, index) => (
              <td
                key={index}
                data-label={headings[index + 1]?.label}
                className={isBrief(cell) ? 'cw-brief' : undefined}
              >
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
