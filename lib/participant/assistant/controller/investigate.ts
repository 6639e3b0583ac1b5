import { isTestFile } from "@/lib/base/python/project";
import { type Code, changedFiles, codeLike, filesOf, textOf } from "@/lib/definitions/files/files";
import type { AgentSettings } from "@/lib/definitions/study/schema/agent";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { workingCopy } from "../agent/working-copy";
import type { SuggestRequest, SuggestResponse } from "../requests";
import { runAgent } from "./agent-run";
import type { Parts } from "./parts";

/** A proactive turn, on a copy of the code as it was when the policy asked. Its answer is that of a request for a batch. */
export async function investigate(
  parts: Parts,
  settings: AgentSettings,
  request: SuggestRequest,
  signal: AbortSignal,
): Promise<Extract<SuggestResponse, { outcome: "ok" }> | { outcome: "failed"; cause: string }> {
  const base = request.files ?? request.code;
  const copy = workingCopy(() => filesOf(base));
  parts.workspace.record({ type: "agent_started", turn: request.reference, proactive: true });
  const { outcome, last } = await runAgent(parts, settings, {
    turn: request.reference,
    signal,
    working: copy,
    request: () => ({ ...request, phase: "investigate" }),
  });
  if (last?.insight?.outcome !== "ok") return { outcome: "failed", cause: outcome };

  const changed = changedFiles(filesOf(base), copy.files());
  const [path] = (request.action ?? "draft") === "draft" ? Object.keys(changed) : [];
  const withAction = (card: Suggestion): Suggestion => {
    if (path === undefined)
      return { ...card, action: request.action ?? (card.title.endsWith("?") ? "question" : "notify") };
    return {
      ...card,
      action: "draft",
      draft: textOf(changed, path),
      ...(request.files && { draftPath: path, draftFiles: changed }),
    };
  };
  return { ...last.insight, suggestions: last.insight.suggestions.map(withAction) };
}

/** Whether each visible test that passes on the code still passes with the draft. */
export async function keepsTestsPassing(
  { workspace }: Parts,
  base: Code,
  draft: Code,
  signal: AbortSignal,
): Promise<boolean> {
  if (!Object.keys({ ...filesOf(base), ...workspace.readOnly }).some(isTestFile)) return true;
  const passing = async (code: Code): Promise<string[]> => {
    const { tests = [] } = await workspace.tryCode(code, signal, "tests");
    return tests.flatMap(({ name, outcome }) => (outcome === "passed" ? name : []));
  };
  const after = await passing(codeLike(base, { ...filesOf(base), ...filesOf(draft) }));
  return signal.aborted || (await passing(base)).every((name) => after.includes(name));
}
