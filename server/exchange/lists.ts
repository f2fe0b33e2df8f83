import { z } from 'zod';
import { formatInstant } from '#server/platform/clock';
import { sql } from '#server/platform/database';
import { capitalize } from '#server/platform/format';
import { defineList } from '#server/platform/lists';
import { kindLabel } from './adapter-kinds';
import { messageRows, type MessageStatus } from './messages';
import { type Partner, partnerRows } from './partners';
import { partnerStatus } from './read-partner';
import { ofPartner } from './schema';
import { explainCause, messageStates } from './wording';

export const partnerList = defineList(z.object({}), {
  name: 'partners',
  rows: partnerRows,
  columns: [
    {
      heading: 'Partner',
      sortBy: 'name',
      text: ({ name }: Partner) => name,
      href: ({ id }) => `/operations/partners/${id}`,
    },
    { heading: 'Kind', sortBy: 'kind', text: ({ kind }) => kindLabel(kind) },
    { heading: 'Host', text: ({ endpoint }) => URL.parse(endpoint)?.host ?? '' },
    {
      heading: 'Status',
      text: (partner) => partnerStatus(partner).label,
      tone: (partner) => partnerStatus(partner).tone,
    },
  ],
  defaultSort: 'name',
});

export const messageList = defineList(ofPartner, {
  name: 'messages',
  rows: (_actor, { partnerId }) => sql`${messageRows} AND m."partnerId" = ${partnerId}`,
  columns: [
    {
      heading: 'Queued',
      sortBy: 'createdAt',
      text: ({ createdAt }: MessageStatus & { jobId: string | null }) => formatInstant(createdAt),
      href: ({ jobId }) => (jobId ? `/operations/jobs/${jobId}` : undefined),
    },
    { heading: 'Type', text: ({ type }) => capitalize(type.replaceAll(/[._-]/g, ' ')) },
    {
      heading: 'Status',
      text: ({ state }) => messageStates[state].label,
      tone: ({ state }) => messageStates[state].tone,
    },
    { heading: 'Delivered', text: ({ deliveredAt }) => (deliveredAt ? formatInstant(deliveredAt) : '') },
    {
      heading: 'Problem',
      text: ({ cause }) => (cause ? (explainCause(cause) ?? 'A fault on our side. Open the message to see more.') : ''),
    },
  ],
  filters: {
    status: {
      label: 'Status',
      options: {
        undelivered: { label: 'Not delivered', where: () => sql`"deliveredAt" IS NULL` },
        failed: { label: 'Failed', where: () => sql`state = 'failed_terminal'` },
      },
    },
  },
  defaultSort: '-createdAt',
});
