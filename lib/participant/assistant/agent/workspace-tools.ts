import { withLineFeeds } from "@/lib/base/input/text";
import { isTestFile } from "@/lib/base/python/project";
import type { RunResult } from "@/lib/base/python/run-result";
import { LIMITS } from "@/lib/base/shared/limits";
import { charactersIn, codeLike, type Files, textOf } from "@/lib/definitions/files/files";
import { mergeChange } from "@/lib/definitions/files/merge-change";
import type { ToolName } from "@/lib/definitions/study/schema/tool-names";
import { pathProblem } from "@/lib/participant/workspace/project-state";
import type { Workspace } from "@/lib/participant/workspace/workspace";
import { lineAt } from "../prompts/context";
import { readingTools } from "./read-tools";
import type { ToolInput } from "./tool-definitions";
import { invalid, type ToolResult, type Tools } from "./tool-loop";
import { type Tree, treePath } from "./tree";

const VIEW = { limit: 16_000, isSourceFile: (path: string): boolean => path.endsWith(".py") };
const MAX_OUTPUT_CHARACTERS = 6000;

export const CONFLICT: ToolResult = {
  outcome: "conflict",
  result:
    "Not applied: the programmer has changed these lines, and their version stays. Read the file again.",
};

/** The files that the agent works on, and what becomes of an edit to them. */
export interface WorkingFiles {
  files(): Files;
  /** `base` is null for a new file. */
  edit(change: { path: string; base: string | null; changed: string }): ToolResult | Promise<ToolResult>;
}

/** The agent's tools. They are given the participant's own files and no others, so no hidden test is in reach. */
export function workspaceTools(
  workspace: Workspace,
  working: WorkingFiles,
  signal: AbortSignal,
): Required<Tools> {
  const { readOnly } = workspace;
  /** Each file as the agent last saw it, which tells its own mistake from the participant's change. */
  const seen = new Map(Object.entries(working.files()));
  const isProject = workspace.editor.path() !== undefined;

  function tree(): Tree {
    const all = Object.entries({ ...working.files(), ...readOnly }).sort(([a], [b]) => (a < b ? -1 : 1));
    return new Map(
      all.map(([path, text]) => [path, typeof text === "string" ? { text } : { unreadable: "not text" }]),
    );
  }
  const reading = readingTools(tree, VIEW);

  async function edit(input: ToolInput<"edit">): Promise<ToolResult> {
    const [old, fresh] = [withLineFeeds(input.old), withLineFeeds(input.new).toWellFormed()];
    const path = treePath(input.path) ?? "";
    const files = working.files();
    const base = Object.hasOwn(files, path) ? textOf(files, path) : null;
    if (Object.hasOwn(readOnly, path)) return invalid(`${path} is read-only.`);
    // An edit is meant for the file as the agent last saw it, unless it quotes newer text.
    const known = seen.get(path);
    const isFromSeen = known !== undefined && old !== "" && known.includes(old);
    if (base === null && isFromSeen) return { ...CONFLICT, path };
    if (base === null && (old !== "" || !isProject))
      return invalid(`There is no file ${input.path.slice(0, 200)}.`);
    if (base === null && pathProblem(path, Object.keys({ ...files, ...readOnly })))
      return invalid("A new file cannot have that path.");
    if (old === "" && base?.trim())
      return invalid(`${path} is not empty. Give the text to replace as "old".`);
    const text = isFromSeen ? known : (base ?? "");
    const start = text.indexOf(old);
    if (start < 0) return invalid(`${path} does not contain "old". Read it again.`);
    if (old !== "" && text.includes(old, start + 1))
      return invalid(`"old" occurs more than once in ${path}. Give more of the lines around it.`);

    const meant = text.slice(0, start) + fresh + text.slice(start + old.length);
    const changed = mergeChange({ base: text, changed: meant, current: base ?? "" });
    if (changed === null) return { ...CONFLICT, path };
    if (changed === base) return invalid("That edit would change nothing.");
    if (
      changed.length > LIMITS.codeCharacters ||
      charactersIn({ ...files, [path]: changed }) > LIMITS.projectCharacters
    )
      return invalid("The code would be too long.");
    const done = await working.edit({ path, base, changed });
    if (done.outcome === "ok") seen.set(path, meant);
    return { ...done, path, line: lineAt(text, start) };
  }

  async function run(cause: "run" | "tests"): Promise<ToolResult> {
    const files = working.files();
    if (cause === "tests" && !Object.keys({ ...files, ...readOnly }).some(isTestFile))
      return invalid("There are no test files.");
    return describeRun(await workspace.tryCode(codeLike(workspace.editor.all(), files), signal, cause));
  }

  return {
    ...reading,
    async read(input) {
      const done = await reading.read(input);
      if (done.path) seen.set(done.path, textOf(working.files(), done.path));
      return done;
    },
    edit,
    run: () => run("run"),
    test: () => run("tests"),
  };
}

export function only(tools: Required<Tools>, names: readonly ToolName[]): Tools {
  return Object.fromEntries(names.map((name) => [name, tools[name]]));
}

function describeRun({ outcome, output, tests }: RunResult): ToolResult {
  const printed = output
    .map(({ text }) => text)
    .join("")
    .trim();
  const half = MAX_OUTPUT_CHARACTERS / 2;
  const shown =
    printed.length > MAX_OUTPUT_CHARACTERS
      ? `${printed.slice(0, half)}\n[...]\n${printed.slice(-half)}`
      : printed;
  const passed = tests?.filter((test) => test.outcome === "passed").length;
  const failed = tests?.filter((test) => test.outcome === "failed").length;
  const summary = tests
    ? `${passed} passed, ${failed} failed.`
    : outcome === "ok"
      ? "The program finished."
      : "The program failed.";
  return { outcome: outcome === "ok" ? "ok" : "failed", result: `${summary}\n${shown}`.trim() };
}
