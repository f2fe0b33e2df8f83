import { api, requirePermission } from '#app/server-api';
import type { CaseFile } from '#server/cases/read-case';
import type { Permission } from '#server/platform/access';

/** The case behind a task's form. Someone who may read the case but not do the task goes back to its tab. */
export async function openTask(caseId: string, needs: Permission, tab = ''): Promise<CaseFile> {
  const file = await api.cases.read({ caseId });
  await requirePermission(needs, `/cases/${caseId}${tab}`);
  return file;
}
