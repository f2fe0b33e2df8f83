import type { ReactNode } from 'react';
import type { IsoDate } from '#server/platform/dates';
import { formatDate, formatMoney } from '#server/platform/format';
import { partiesUnder, payeeAmong } from '#server/subsidies/chains';
import { grounds, levelLabels, reviewLabels, statusLabels } from '#server/subsidies/fields';
import type { AgreementFile } from '#server/subsidies/read-agreement';
import { Card, Section } from '../ui/headings';
import { Link } from '../ui/link';
import { Table } from '../ui/table';
import { Tag } from '../ui/tag';
import { addressOf, namesIn, neverStarted } from './wording';

interface Props {
  agreement: AgreementFile;
}

function Titled({
  title,
  lead,
  ...table
}: { title: string; lead?: string } & Omit<Parameters<typeof Table>[0], 'caption'>): ReactNode {
  return (
    table.rows.length > 0 && (
      <Section title={title} lead={lead}>
        <Card>
          <Table caption={title} {...table} />
        </Card>
      </Section>
    )
  );
}

function lines(...parts: (string | null | undefined | false)[]): string {
  return parts.filter(Boolean).join('\n');
}

function startOf(chain: readonly { effectiveFrom: IsoDate }[], index: number, start: IsoDate): string {
  const isReplaced = chain.slice(index + 1).some(({ effectiveFrom }) => effectiveFrom <= start);
  return formatDate(start) + (isReplaced ? ' (replaced)' : '');
}

export function Reviews({ agreement, today, canWork }: Props & { today: IsoDate; canWork: boolean }): ReactNode {
  const open = agreement.openReviews.map(({ id, kind, dueOn }) => ({
    id,
    cells: [
      reviewLabels[kind],
      formatDate(dueOn),
      dueOn < today ? <Tag label="Overdue" tone="bad" /> : <Tag label="To do" tone="neutral" />,
      canWork && <Link href={`${addressOf(agreement)}/${kind}`}>Complete the {reviewLabels[kind].toLowerCase()}</Link>,
    ],
  }));
  const done = agreement.reviewsDone.map(({ id, kind, dueOn, closedOn, completedBy, note }) => ({
    id,
    cells: [
      reviewLabels[kind],
      formatDate(dueOn),
      <Tag key="done" label="Done" tone="good" />,
      lines(`${completedBy}, ${formatDate(closedOn)}`, note),
    ],
  }));
  const lead = agreement.legacyReference ? 'Reviews done before the conversion are in the legacy system.' : undefined;
  return (
    <Titled
      title="Reviews"
      lead={lead}
      headings={['Review', 'Due', 'Status', 'Completion']}
      rows={[...open, ...done]}
    />
  );
}

export function Chains({ agreement, opensCase }: Props & { opensCase: boolean }): ReactNode {
  const { statuses, statusNotes, terms, names } = agreement;
  const statusRows = statuses.map(({ status, effectiveFrom, ground, noticeId }, index) => ({
    id: String(index),
    cells: [
      status === 'pending' ? formatDate(effectiveFrom) : startOf(statuses, index, effectiveFrom),
      <Tag
        key="status"
        {...(status === 'terminated' && !agreement.firstActiveOn ? neverStarted : statusLabels[status])}
      />,
      lines(ground && grounds[ground], statusNotes[index]?.note),
      statusNotes[index]?.author ?? (ground ? 'The daily check' : 'The legacy system'),
      noticeId &&
        (opensCase ? (
          <Link key="notice" href={`/cases/${agreement.caseId}/notices/${noticeId}`}>
            Read the notice
          </Link>
        ) : (
          'Issued'
        )),
    ],
  }));
  const termsRows = terms.map((link, index) => {
    const parties = partiesUnder(agreement.parties, index + 1);
    return {
      id: String(index),
      cells: [
        startOf(terms, index, link.effectiveFrom),
        lines(
          formatMoney(link.monthlyCents),
          link.inSchoolThrough && `In high school through ${formatDate(link.inSchoolThrough)}`,
        ),
        namesIn(agreement, parties, 'caregiver'),
        names[payeeAmong(parties) ?? ''],
        lines(
          `Renewal ${formatDate(link.annualReviewDue)}`,
          link.paperReviewDue && `Paper ${formatDate(link.paperReviewDue)}`,
        ),
        lines(link.approvedBy, `${levelLabels[link.approvalLevel]}, ${formatDate(link.approvedOn)}`),
      ],
    };
  });
  return (
    <>
      <Titled
        title="Terms"
        headings={['From', 'Monthly amount', 'Caregiver', 'Paid to', 'Reviews due', 'Approved by']}
        rows={termsRows.reverse()}
      />
      <Titled
        title="Status history"
        headings={['From', 'Status', 'Reason', 'Recorded by', 'Notice']}
        rows={statusRows.reverse()}
      />
    </>
  );
}

const outcomes = { approved: 'Approved', declined: 'Declined', withdrawn: 'Withdrawn' };

export function PastRequests({ agreement }: Props): ReactNode {
  const rows = agreement.requests.flatMap(
    ({ id, state, requestedOn, requestedBy, monthlyCents, effectiveFrom, note, decidedBy, decisionNote }) =>
      state === 'waiting'
        ? []
        : {
            id,
            cells: [
              formatDate(requestedOn),
              requestedBy,
              lines(`${formatMoney(monthlyCents)} from ${formatDate(effectiveFrom)}`, note),
              lines(`${outcomes[state]} by ${decidedBy ?? ''}`, decisionNote),
            ],
          },
  );
  return <Titled title="Earlier requests" headings={['Asked on', 'By', 'Request', 'Outcome']} rows={rows} />;
}
