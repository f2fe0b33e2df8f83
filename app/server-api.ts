// How pages read. A refusal becomes the page that explains it, so pages handle only what they were given.
import { cookies, headers } from 'next/headers';
import { notFound, redirect } from 'next/navigation';
import { cache } from 'react';
import type { DataListProps } from '#components/ui/data-list';
import type { Permission } from '#server/platform/access';
import { sessionOf } from '#server/platform/auth';
import type { ListPage } from '#server/platform/lists';
import { errorClass } from '#server/platform/log';
import { isRefusal } from '#server/platform/refusal';
import { createCaller } from '#server/router';

const context = cache(async () => {
  const session = await sessionOf(await cookies());
  if (!session) redirect(`/sign-in?then=${encodeURIComponent((await headers()).get('X-Page-Path') ?? '/')}`);
  return { session: { ...session, views: new Map<string, Promise<unknown>>() } };
});

export const api = createCaller(context, {
  onError({ error }) {
    // A redirect thrown while the context was made arrives here wrapped.
    if (error.cause && 'digest' in error.cause) throw error.cause;
    // Next.js prints whatever a page throws, and a database's message may quote personal data.
    if (!isRefusal(error.cause)) throw new Error(`A page could not read its data (${errorClass(error.cause)}).`);
    if (error.cause.kind === 'forbidden') redirect('/not-allowed');
    if (error.cause.kind === 'not-found' || error.cause.code === 'invalid-input') notFound();
  },
});

export const me = cache(() => api.session.me());

/** For a page that reads less than its form needs, so that nobody fills in a form that they cannot send. */
export async function requirePermission(needs: Permission, otherwise = '/not-allowed'): Promise<void> {
  if (!(await me()).permissions.includes(needs)) redirect(otherwise);
}

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

export interface Page<Params = object> {
  params: Promise<Params>;
  searchParams: SearchParams;
}

export type CasePage<Params = object> = Page<{ caseId: string } & Params>;

/** The first value of each parameter in the URL. */
export async function firstValues(searchParams: SearchParams): Promise<Record<string, string>> {
  return Object.fromEntries(
    Object.entries(await searchParams).map(([name, value]) => [name, ([value].flat()[0] ?? '').slice(0, 1000)]),
  );
}

type ListPath = DataListProps['list'];

/** Reads one page of a list. Its state lives in the URL under its own prefix, so that several can share a screen. */
export async function loadList(
  list: ListPath,
  of: object,
  searchParams: SearchParams,
): Promise<Omit<DataListProps, 'title' | 'empty'>> {
  const [group = '', name = ''] = list.split('.');
  const params = await firstValues(searchParams);
  const own = Object.entries(params).filter(([key]) => key.startsWith(`${name}.`));
  const state = Object.fromEntries(own.map(([key, value]) => [key.slice(name.length + 1), value]));
  const lists = api as unknown as Record<string, Record<string, { page: (input: object) => Promise<ListPage> }>>;
  const page = (await lists[group]?.[name]?.page({ of, state })) ?? notFound();
  return { list, of, state, params, prefix: name, page };
}
