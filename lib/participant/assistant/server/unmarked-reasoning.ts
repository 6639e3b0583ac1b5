import type { ModelSettings } from "@/lib/definitions/study/schema/model";
import { hasUnmarkedReasoning } from "../replies/reasoning";

/**
 * The models whose last complete reply began with reasoning that had no opening tag. Such reasoning looks like an
 * answer until it ends, so only an earlier reply can tell chat to wait for the closing tag.
 */
const expected = new Set<string>();

export function noteReasoning(model: ModelSettings, completeReply: string): void {
  if (hasUnmarkedReasoning(completeReply)) expected.add(JSON.stringify(model));
  else expected.delete(JSON.stringify(model));
}

export function expectsUnmarkedReasoning(model: ModelSettings): boolean {
  return expected.has(JSON.stringify(model));
}
