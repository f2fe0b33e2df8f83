import { api, me } from '#app/server-api';
import type { CaseFile } from '#server/cases/read-case';
import type { Finishing } from '#server/medicaid/finishing/read-finishing';
import type { Permission } from '#server/platform/access';
import { openTask } from '../open-task';

/** What every finishing task reads. */
export async function loadFinishing(
  caseId: string,
  needs: Permission,
): Promise<{ file: CaseFile; finishing: Finishing; permissions: Permission[]; today: string; tab: string }> {
  const [file, finishing, { permissions, today }] = await Promise.all([
    openTask(caseId, needs, '/medicaid'),
    api.finishing.read({ caseId }),
    me(),
  ]);
  const tab = `/cases/${caseId}/medicaid`;
  return { file, finishing, permissions, today, tab };
}
