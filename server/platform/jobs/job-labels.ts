import type { QueueName } from './job';

export const queueLabels: Record<QueueName, string> = {
  orders: 'Determinations',
  events: 'Events',
  ssa: 'SSA screening',
  partners: 'Partner messages',
  bulk: 'Bulk and scheduled work',
  backlog: 'Re-determinations from files and runs',
};

const labels: Record<string, string> = {
  'conversion.finalize': 'Finalize a conversion batch',
  'conversion.stage-file': 'Read a conversion file',
  'coverage-feed.make-daily-file': 'Make the daily coverage file',
  'coverage-feed.send-changes': 'Send coverage changes',
  'exchange.deliver-message': 'Send a message to a partner',
  'exchange.prune-messages': 'Clear old partner messages',
  'exchange.resume-messages': 'Resume partner messages on hold',
  'imports.delete-abandoned': 'Clear abandoned imports',
  'imports.run': 'Import a caseload file',
  'ive.review-cohort': 'Review IV-E after the people screened change',
  'ive.review-facts': 'Review IV-E after SSA benefits change',
  'ive.review-run': 'Review IV-E after a screening stops counting',
  'ive.watch-clocks': 'Watch IV-E deadlines',
  'medicaid.household-edited': 'Follow up a household edit',
  'medicaid.look-ahead': 'Look ahead for Medicaid changes',
  'medicaid.mass-run': 'Work through a mass run',
  'medicaid.mass-run-cohort': 'Find the households for a mass run',
  'medicaid.notice-sent': 'Follow up a sent notice',
  'medicaid.order': 'Determine a household’s Medicaid',
  'medicaid.prune-order-jobs': 'Clear finished determination jobs',
  'medicaid.reissue-closures': 'Reissue closure notices that were not mailed',
  'medicaid.report-ssi-ended': 'Report that SSI ended',
  'medicaid.resume-waiting-orders': 'Resume waiting determinations',
  'medicaid.rules-changed': 'Follow up a change of rules',
  'notices.finish-address-work': 'Finish work on missing addresses',
  'platform.prune': 'Clear old system records',
  'platform.seal-audit-log': 'Seal the audit log',
  'promotion.preview': 'Preview a change of rules',
  'ssa.archive-runs': 'Archive old screenings',
  'ssa.cancel-abandoned-files': 'Cancel abandoned SSA files',
  'ssa.end-lapsed-exceptions': 'End lapsed screening exceptions',
  'ssa.expire-runs': 'Expire old screenings',
  'ssa.inquiry': 'Ask SSA about a person',
  'ssa.invalidate-older-runs': 'Mark screenings as out of date',
  'ssa.load-file': 'Load an SSA file',
  'ssa.prune-transport': 'Clear old SSA messages',
  'subsidy-monthly-run': 'Start the month’s subsidy payments',
  'subsidy-payment-run': 'Work out subsidy payments',
  'subsidy-remaining-exports': 'Make the remaining payment files',
  'subsidy-sweep': 'Check subsidy agreements',
  'supervision.compare-people': 'Look for duplicate people',
  'uploads.delete-abandoned': 'Clear abandoned uploads',
};

/** What staff call a kind of job. A stored job may outlive its kind, and then has only its name. */
export function jobLabel(kind: string): string {
  return labels[kind] ?? kind;
}
