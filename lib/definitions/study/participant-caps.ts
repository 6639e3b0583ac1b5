import { DEFAULT_PARTICIPANT_CAPS, type Study } from "./schema/study";

/** Unless the researcher chose a participant's cap, it is a small share of the study's, so that one cannot spend it all. */
export function participantCaps(
  own: Study["limits"],
  shared: Study["limits"],
): { calls: number; tokens: number } {
  const cap = (set: number, usual: number, whole: number, least: number): number =>
    set === usual ? Math.min(set, Math.max(Math.floor(whole / 10), least)) : set;
  return {
    calls: cap(own.callsPerParticipant, DEFAULT_PARTICIPANT_CAPS.calls, shared.callsPerStudy, 100),
    tokens: cap(own.tokensPerParticipant, DEFAULT_PARTICIPANT_CAPS.tokens, shared.tokensPerStudy, 100_000),
  };
}
