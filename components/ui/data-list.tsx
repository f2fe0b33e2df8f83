// A client component, so that a page sends its rows as data. That is much less work than sending them as elements.
'use client';
import type { ReactNode } from 'react';
import type { ListPage } from '#server/platform/lists';
import type { QueryPath } from '../api';
import { DownloadButton } from './download';
import { Filter } from './filter';
import { Section } from './headings';
import { Link } from './link';
import { type Heading, Table } from './table';
import { Tag } from './tag';

type ListOf<Path> = Path extends `${infer List}.page` ? List : never;

export interface DataListProps {
  title: string;
  /** Says what to do when there is nothing. */
  empty: string;
  actions?: ReactNode;
  /** Buttons for a last column, by row id. */
  rowActions?: Record<string, ReactNode>;
  list: ListOf<QueryPath>;
  of: object;
  page: ListPage;
  /** This list's sort, filters and position. */
  state: Record<string, string>;
  /** The whole query string, in which this list's part starts with `prefix`. */
  params: Record<string, string>;
  prefix: string;
}

/** Plain text stays a string, so that the table can tell what is brief or blank. */
function cellOf({ text, href, tone }: ListPage['rows'][number]['cells'][number]): ReactNode {
  if (tone) return <Tag label={text} tone={tone} />;
  return href ? <Link href={href}>{text}</Link> : text;
}

export function DataList(props: DataListProps): ReactNode {
  const { title, empty, actions, rowActions, list, of, page, state, params, prefix } = props;
  /** Any change but turning the page starts from the first page again. */
  function withState(changes: Record<string, string>): string {
    const own = Object.entries({ after: '', ...changes }).map(([name, value]) => [`${prefix}.${name}`, value] as const);
    const all = Object.entries({ ...params, ...Object.fromEntries(own) }).filter(([, value]) => value);
    return `?${new URLSearchParams(all).toString()}`;
  }

  const headings = page.columns.map(({ heading: label, sortBy }): Heading => {
    if (!sortBy) return { label };
    const sorted = page.sort === sortBy ? 'ascending' : page.sort === `-${sortBy}` ? 'descending' : undefined;
    const content = (
      <Link
        className="cw-sort"
        scroll={false}
        href={withState({ sort: sorted === 'ascending' ? `-${sortBy}` : sortBy })}
      >
        {label}
      </Link>
    );
    return { label, content, sorted };
  });
  const narrowed = page.filters.some(({ name }) => state[name]) || !!state.after;
  const hasRows = page.rows.length > 0;
  const exportButton = hasRows && (
    <DownloadButton from={{ path: `${list}.csv`, input: { of, state } }}>
      Export<span className="usa-sr-only"> {title}</span> to CSV
    </DownloadButton>
  );

  return (
    <Section
      title={title}
      actions={
        <>
          {exportButton}
          {actions}
        </>
      }
    >
      <div className="cw-card">
        {(hasRows || narrowed) &&
          page.filters.map((filter) => (
            <Filter
              key={filter.name}
              {...filter}
              list={title}
              chosen={state[filter.name] ?? ''}
              hrefOf={(token) => withState({ [filter.name]: token })}
            />
          ))}
        {hasRows ? (
          <Table
            caption={title}
            headings={rowActions ? [...headings, 'Action'] : headings}
            rows={page.rows.map(({ id, cells }) => ({
              id,
              cells: [...cells.map(cellOf), ...(rowActions ? [rowActions[id]] : [])],
            }))}
          />
        ) : (
          <p className="cw-empty">{narrowed ? 'Nothing matches. Choose “All” to see everything.' : empty}</p>
        )}
        {(state.after ?? page.next) && (
          <nav className="cw-actions cw-pager" aria-label={`Pages of ${title}`}>
            {state.after && <Link href={withState({})}>First page</Link>}
            {page.next && <Link href={withState({ after: page.next })}>Next page</Link>}
          </nav>
        )}
      </div>
    </Section>
  );
}
