import { hasUnmarkedReasoning } from "../replies/reasoning";
import type { OpenAssistant } from "./open-assistant";

/**
 * The models whose last complete reply began with reasoning that had no opening tag. Such reasoning looks like an
 * answer until it ends, so only an earlier reply can tell chat to wait for the closing tag.
 */
const expected = new Set<string>();

function idOf({ participant, assistant: { model } }: OpenAssistant): string {
  return JSON.stringify([participant.studyId, participant.rehearsalOnly, model]);
}

export function noteReasoning(open: OpenAssistant, completeReply: string): void {
  if (hasUnmarkedReasoning(completeReply)) expected.add(idOf(open));
  else expected.delete(idOf(open));
}

export function expectsUnmarkedReasoning(open: OpenAssistant): boolean {
  return expected.has(idOf(open));
}
