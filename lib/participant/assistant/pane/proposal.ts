import { diff3Merge, type MergeRegion } from "node-diff3";
import { type RunResult, raised } from "@/lib/base/python/run-result";
import { type Code, codeLike, filesOf, textOf } from "@/lib/definitions/files/files";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";

type Versions<Text = string> = Record<"base" | "proposal" | "current", Text>;

/** Merges each of the proposal's files. Null if any cannot be. */
function byFile<Merged extends string | null>(
  code: Versions<Code>,
  merge: (file: Versions) => Merged,
): Code | Merged {
  const [base, current] = [filesOf(code.base), filesOf(code.current)];
  const files: Record<string, string> = {};
  for (const [path, proposal] of Object.entries(filesOf(code.proposal))) {
    const merged = merge({ base: textOf(base, path), proposal, current: textOf(current, path) });
    if (merged === null) return merged;
    files[path] = merged;
  }
  return codeLike(code.proposal, files);
}

function mergeLines({ base, proposal, current }: Versions): MergeRegion<string>[] {
  return diff3Merge(current.split("\n"), base.split("\n"), proposal.split("\n"));
}

/** Carries a proposal made for `base` over to the code as it is now. Null if both changed the same lines. */
export function rebaseProposal(code: Versions<Code>): Code | null {
  const [base, current] = [filesOf(code.base), filesOf(code.current)];
  // A file that has since been deleted or renamed must not come back.
  const isGone = Object.keys(filesOf(code.proposal)).some((path) => path in base && !(path in current));
  return isGone ? null : byFile(code, rebaseFile);
}

function rebaseFile(code: Versions): string | null {
  if (code.current === code.base) return code.proposal;
  const regions = mergeLines(code);
  if (regions.some((region) => region.conflict)) return null;
  return regions.flatMap((region) => region.ok ?? []).join("\n");
}

/** The same for a proposal that holds the participant's edits. Where both changed a line, both versions stay. */
export function mergeKeepingBoth(code: Versions<Code>): Code {
  return byFile(code, keepBoth);
}

function keepBoth(code: Versions): string {
  if (code.current === code.base) return code.proposal;
  return mergeLines(code)
    .flatMap(({ ok = [], conflict }) => (conflict ? [...conflict.a, ...conflict.b] : ok))
    .join("\n");
}

/** A card's draft as a proposal. */
export function draftOf({ draft, draftPath, draftFiles }: Suggestion): Code | undefined {
  if (draftFiles) return draftFiles;
  return draft !== undefined && draftPath ? { [draftPath]: draft } : draft;
}

type Ending = Pick<RunResult, "outcome" | "error">;

function failedToParse({ error }: Ending): boolean {
  return ["SyntaxError", "IndentationError", "TabError"].includes(error?.type ?? "");
}

/** A draft passes if it parses and adds no error. The present code is run only when the draft raises. */
export async function draftPasses(
  code: { draft: Code; base: Code },
  run: (code: Code) => Promise<Ending>,
): Promise<boolean> {
  const after = await run(codeLike(code.base, { ...filesOf(code.base), ...filesOf(code.draft) }));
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
