// The rehearsal model as an agent: it lists, reads, runs, makes one edit by its rules, checks it and reports.
import type { ToolName } from "@/lib/definitions/study/schema/tool-names";
import type { ToolCall } from "@/lib/participant/models/message";
import type { PromptContext } from "../prompts/context";
import type { AgentRequest } from "../requests";
import { rehearseInsight } from "./answers";
import { codeIdeas } from "./code-ideas";
import { merge } from "./merge";
import { outline } from "./outline";

const WHOLE_FILE = /^(.+), lines 1 to (\d+) of \2:\n([\s\S]*)$/;

export function rehearseAgent(
  { steps, phase, action }: AgentRequest,
  tools: readonly ToolName[],
  context: PromptContext,
): { text: string; calls: ToolCall[] } {
  const made = steps.flatMap(({ calls = [] }) => calls);
  const resultOf = (name: ToolName): string =>
    steps.find(({ callId }) => callId && callId === made.find((call) => call.name === name)?.id)?.content ??
    "";
  const modules = resultOf("list")
    .split("\n")
    .filter((path) => /\.py$/.test(path) && !/test|__init__/.test(path));
  const path = context.project?.open ?? modules.find((other) => other !== "main.py") ?? "main.py";
  const code = WHOLE_FILE.exec(resultOf("read"))?.[3] ?? "";
  const idea = codeIdeas(outline(code), 0).find(
    (candidate) => candidate.code && merge(code, candidate.code).trim() !== code.trim(),
  );
  const edits = idea?.code && (action ?? "draft") === "draft";

  const wanted: [ToolName, object, string][] = [
    ["list", {}, "I will look at the files first."],
    ["read", { path }, ""],
    ["run", {}, ""],
  ];
  if (edits) {
    wanted.push(["edit", { path, old: code, new: merge(code, idea.code ?? "").trimEnd() }, `${idea.title}.`]);
    if (modules.length > 1) wanted.push(["test", {}, ""]);
  }
  const [name, input, text = ""] =
    wanted.find(([tool]) => tools.includes(tool) && !made.some((call) => call.name === tool)) ?? [];
  const waitsForPlan = phase === "plan" && name === "test";
  if (name && !waitsForPlan)
    return { text, calls: [{ id: `call_${made.length + 1}`, name, arguments: JSON.stringify(input) }] };

  if (phase === "investigate")
    return { text: rehearseInsight(context, action === "question" ? action : "notify"), calls: [] };
  if (phase === "plan")
    return {
      text: `1. ${idea?.title ?? "Read the code again"}, in \`${path}\`.\n2. Run the code.`,
      calls: [],
    };
  const outcome =
    idea && resultOf("edit") ? `My one idea for \`${path}\` was this: ${idea.title}.` : "I changed nothing.";
  return { text: `${outcome} I am the rehearsal model, and I work by a few rules.`, calls: [] };
}
