/** The replay's page, at milliseconds since the attempt opened. */
export function replayPath(studyId: string, attemptId: string, at = 0): string {
  return `/admin/studies/${studyId}/replay/${attemptId}${at > 0 ? `?t=${Math.floor(at) / 1000}` : ""}`;
}

/** A link's `t`, in seconds or as minutes:seconds. Anything else is the start. */
export function momentInLink(t: string | null): number {
  const [, minutes = 0, seconds = 0] = /^(?:(\d+):)?(\d+(?:\.\d+)?)s?$/.exec(t?.trim() ?? "") ?? [];
  return Math.round((Number(minutes) * 60 + Number(seconds)) * 1000);
}
