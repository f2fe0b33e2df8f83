import type { ComponentProps, ReactNode } from 'react';
import { CommandForm } from '../form/command-form';
import { Alert } from '../ui/alert';

interface Props {
  /** Such as "import". */
  what: string;
  /** Left out for someone who may only look. */
  resume?: false | Pick<ComponentProps<typeof CommandForm>, 'command' | 'defaults'>;
  /** The way to give it up. */
  children?: ReactNode;
}

/** A long job that a fault has stopped. */
export function Interrupted({ what, resume, children }: Props): ReactNode {
  return (
    <Alert tone="bad" title={`A fault on our side interrupted this ${what}`}>
      <p>Nothing is lost, and it resumes where it stopped. If it stops again, tell whoever runs Casewright.</p>
      <div className="cw-steer">
        {resume && <CommandForm {...resume} submit="Resume" done="It has resumed." />}
        {children}
      </div>
    </Alert>
  );
}
