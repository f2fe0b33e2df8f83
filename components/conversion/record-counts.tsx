import type { ReactNode } from 'react';
import { blockers, findingLabels } from '#server/conversion/checks/findings';
import type { BatchView } from '#server/conversion/read-batch';
import { recordStatuses } from '#server/conversion/wording';
import type { ConversionRecordState } from '#server/platform/generated/enums';
import { Details } from '../ui/details';
import { Card, Section } from '../ui/headings';
import { Link } from '../ui/link';
import { Table } from '../ui/table';
import { Tag } from '../ui/tag';

export function Effect({ code }: { code: string }): ReactNode {
  return code in blockers ? <Tag label="Blocks" tone="bad" /> : <Tag label="Warning" tone="attention" />;
}

/** Each count leads to its records. */
export function RecordCounts({ batch: { counts, review } }: { batch: BatchView }): ReactNode {
  const states = (Object.keys(recordStatuses) as ConversionRecordState[]).filter((state) => counts[state] > 0);
  const problems = review?.codes
    .toSorted((a, b) => Number(b.code in blockers) - Number(a.code in blockers))
    .map(({ code, count }) => ({
      id: code,
      cells: [
        <Link key="code" href={`?code=${code}`} scroll={false}>
          {findingLabels[code]}
        </Link>,
        <Effect key="effect" code={code} />,
        count.toLocaleString('en-US'),
      ],
    }));
  return (
    states.length > 0 && (
      <Section title="Counts">
        <Card>
          <div className="cw-counts">
            <Details
              items={states.map((state) => {
                const { label } = recordStatuses[state];
                const text = (
                  <Link href={`?state=${state}`} scroll={false}>
                    {counts[state].toLocaleString('en-US')}
                    <span className="usa-sr-only"> {label}</span>
                  </Link>
                );
                return { label, text };
              })}
            />
          </div>
          {!!problems?.length && (
            <Table caption="Records by problem" headings={['Problem', 'Effect', 'Records']} rows={problems} />
          )}
        </Card>
      </Section>
    )
  );
}
