import type { ReactNode } from 'react';
import { BATCH_LIMIT, mailedFields } from '#server/notices/fields';
import type { Mailroom } from '#server/notices/read-notices';
import { formatCount, formatDate, formatTypedDate } from '#server/platform/format';
import { CommandForm } from '../form/command-form';
import { Questions } from '../form/questions';
import { Alert } from '../ui/alert';
import { Card, Section } from '../ui/headings';

function UnmailedBatch({ batch, today }: { batch: Mailroom['unmailed'][number]; today: string }): ReactNode {
  const { id, number, notices, madeOn, madeBy, mailBy } = batch;
  return (
    <Card
      title={`Batch ${number}: ${formatCount(notices, 'notice')}`}
      lead={`Made by ${madeBy} on ${formatDate(madeOn)}. Print it on both sides. Representatives’ copies are in it.`}
      actions={
        <a className="usa-button usa-button--outline" href={`/api/mail-batches/${id}`} download>
          Download the batch
        </a>
      }
    >
      {mailBy && (
        <Alert tone={mailBy < today ? 'attention' : 'neutral'}>
          Due in the mail by {formatDate(mailBy)}. A closure notice that goes after its date ends nothing: a new one is
          issued, with a later end date.
        </Alert>
      )}
      <CommandForm
        command="notices.recordMailed"
        defaults={{ batchId: id, mailedOn: formatTypedDate(today) }}
        submit="Record as mailed"
        done="The batch is recorded as mailed."
      >
        <Questions fields={mailedFields} />
        <p>This gives coverage the end dates that its closure notices name. It cannot be undone.</p>
      </CommandForm>
    </Card>
  );
}

export function ToMail({ mailroom: { counts, unmailed }, today }: { mailroom: Mailroom; today: string }): ReactNode {
  const { waiting = 0, no_address: unaddressed } = counts;
  return (
    <Section title="To mail">
      {unmailed.map((batch) => (
        <UnmailedBatch key={batch.id} batch={batch} today={today} />
      ))}
      {(waiting > 0 || unmailed.length === 0) && (
        <Card>
          <p className={waiting || unaddressed ? undefined : 'cw-empty'}>
            {waiting > 0 ? `${formatCount(waiting, 'notice')} ready for a batch.` : 'No notice is ready for a batch.'}
            {waiting > BATCH_LIMIT && ` A batch takes the ${BATCH_LIMIT} most urgent.`}
            {unaddressed && ` ${formatCount(unaddressed, 'notice')} cannot go without an address.`}
          </p>
          {waiting > 0 && (
            <CommandForm
              command="notices.makeBatch"
              defaults={{}}
              submit="Make today’s batch"
              done="The batch is ready to download."
            />
          )}
        </Card>
      )}
    </Section>
  );
}
