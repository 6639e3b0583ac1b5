import type { z } from "zod";
import type { runResultSchema } from "./run-result-schema";

export type RunResult = z.infer<typeof runResultSchema>;
export type OutputChunk = RunResult["output"][number];

/** Whether the run counts as an error for the assistant and for Submit. */
export function raised(result: Pick<RunResult, "outcome">): boolean {
  return result.outcome === "error" || result.outcome === "time_limit";
}

export function textOn(channel: OutputChunk["channel"], output: readonly OutputChunk[]): string {
  return output.map((chunk) => (chunk.channel === channel ? chunk.text : "")).join("");
}
