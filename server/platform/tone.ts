/** How a status is coloured. The words always carry the meaning too. */
export type Tone = 'good' | 'attention' | 'bad' | 'neutral' | 'running';

export interface Status {
  label: string;
  tone: Tone;
}

/** Any long job that a fault has stopped. */
export const interruptedStatus: Status = { label: 'Interrupted', tone: 'bad' };
