import type { ReactNode } from 'react';
import type { BudgetLine, ClassExplanation } from '#server/medicaid/eligibility/types';
import { classResults } from '#server/medicaid/standing';
import { formatMoney } from '#server/platform/format';
import { Section } from '../ui/headings';
import { Tag } from '../ui/tag';

export function Budget({ name, lines }: { name: string; lines: BudgetLine[] }): ReactNode {
  return (
    <table className="cw-budget">
      <caption>
        Budget<span className="usa-sr-only"> for {name}</span>
      </caption>
      <tbody>
        {lines.map(({ label, cents, role }, index) => (
          <tr key={index} className={`cw-budget__${role}`}>
            <th scope="row">{label}</th>
            <td>
              {role === 'subtract' && '− '}
              {formatMoney(cents)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const places: Record<ClassExplanation['result'], number> = {
  approved: 0,
  also_passes: 1,
  needs_information: 2,
  denied: 3,
};

export function ClassesTried({ classes }: { classes: ClassExplanation[] }): ReactNode {
  const sorted = classes.toSorted((one, other) => places[one.result] - places[other.result]);
  return (
    <Section
      title="Every class tried"
      lead="Those that fit or need information come first. Where several fit, the one that covers most is approved."
    >
      <ol className="cw-card cw-classes">
        {sorted.map(({ name, result, reasons, citation, budget }) => (
          <li key={name} data-result={result}>
            <div className="cw-classes__name">
              <h3>{name}</h3>
              <Tag {...classResults[result]} />
            </div>
            <div>
              <p>
                {reasons.join(' ')} <span className="cw-quiet cw-citation">Policy: {citation}</span>
              </p>
              {budget.length > 0 &&
                (result === 'approved' ? (
                  <Budget name={name} lines={budget} />
                ) : (
                  <details className="cw-disclosure">
                    <summary>Show the budget</summary>
                    <Budget name={name} lines={budget} />
                  </details>
                ))}
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}
