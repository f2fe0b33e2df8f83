import { notFound } from 'next/navigation';
import { api } from '#app/server-api';
import type { CaseFile } from '#server/cases/read-case';
import type { EpisodeView } from '#server/ive/read-ive';
import { openTask } from '../../../open-task';

export async function loadEpisode(
  caseId: string,
  episodeId: string,
): Promise<{ file: CaseFile; episode: EpisodeView; others: EpisodeView[] }> {
  const [file, { episodes }] = await Promise.all([openTask(caseId, 'ive.work', '/ive'), api.ive.read({ caseId })]);
  const episode = episodes.find((one) => one.episodeId === episodeId) ?? notFound();
  return { file, episode, others: episodes.filter((one) => one !== episode) };
}
