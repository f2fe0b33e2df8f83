import type { ReactNode } from 'react';
import { PageHeading } from '../ui/headings';
import { Link } from '../ui/link';
import { SubPage } from '../ui/sub-page';

const tabs = {
  '': 'Runs and exports',
  '/approvals': 'Approvals',
  '/agreements': 'Agreements',
  '/overpayments': 'Overpayments',
  '/policy': 'Policy',
};

export function PaymentsFrame({ tab, children }: { tab: keyof typeof tabs; children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeading title="Payments" lead="Relative care and guardianship subsidies, across the state." />
      <nav className="cw-tabs cw-tabs--page" aria-label="Payments">
        {Object.entries(tabs).map(([href, label]) => (
          <Link key={href} href={`/payments${href}`} className="cw-tab" aria-current={href === tab && 'page'}>
            {label}
          </Link>
        ))}
      </nav>
      {children}
    </>
  );
}

/** One record, with the way back to its tab. */
export function PaymentsRecord({
  tab,
  children,
  ...heading
}: {
  tab: keyof typeof tabs;
  title: string;
  lead: string;
  children: ReactNode;
}): ReactNode {
  return (
    <SubPage back={{ href: `/payments${tab}`, label: tabs[tab] }} {...heading}>
      {children}
    </SubPage>
  );
}
