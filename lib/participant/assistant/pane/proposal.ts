import { diff3Merge, type MergeRegion } from "node-diff3";
import { type RunResult, raised } from "@/lib/base/python/run-result";

interface Versions {
  base: string;
  proposal: string;
  current: string;
}

function mergeLines({ base, proposal, current }: Versions): MergeRegion<string>[] {
  return diff3Merge(current.split("\n"), base.split("\n"), proposal.split("\n"));
}

/** Carries a proposal made for `base` over to the code as it is now. Null if both changed the same lines. */
export function rebaseProposal(code: Versions): string | null {
  if (code.current === code.base) return code.proposal;
  const regions = mergeLines(code);
  if (regions.some((region) => region.conflict)) return null;
  return regions.flatMap((region) => region.ok ?? []).join("\n");
}

/** The same for a proposal that holds the participant's edits. Where both changed a line, both versions stay. */
export function mergeKeepingBoth(code: Versions): string {
  if (code.current === code.base) return code.proposal;
  return mergeLines(code)
    .flatMap(({ ok = [], conflict }) => (conflict ? [...conflict.a, ...conflict.b] : ok))
    .join("\n");
}

type Ending = Pick<RunResult, "outcome" | "error">;

function failedToParse({ error }: Ending): boolean {
  return ["SyntaxError", "IndentationError", "TabError"].includes(error?.type ?? "");
}

/** A draft passes if it parses and adds no error. The present code is run only when the draft raises. */
export async function draftPasses(
  code: { draft: string; base: string },
  run: (code: string) => Promise<Ending>,
): Promise<boolean> {
  const after = await run(code.draft);
  if (!raised(after)) return after.outcome === "ok";
  if (failedToParse(after)) return false;
  const before = await run(code.base);
  // Code that does not parse hides its other errors, so the one now in view is not the draft's.
  if (failedToParse(before)) return true;
  return (
    before.outcome === after.outcome &&
    before.error?.type === after.error?.type &&
    before.error?.message === after.error?.message
  );
}
