import type { ToolName } from "@/lib/definitions/study/schema/tool-names";
import type { PromptMessage, Reasoning, ToolCall } from "@/lib/participant/models/message";
import { TOOLS, type ToolInput } from "./tool-definitions";

const MAX_CALLS_A_STEP = 10;
/** The same call with the same result this often in a row is a loop. */
const MAX_REPEATS = 3;

export interface ToolResult {
  outcome: "ok" | "failed" | "invalid" | "conflict" | "rejected";
  /** For the model. */
  result: string;
  path?: string;
  line?: number;
}

export type Tools = { [Name in ToolName]?: (input: ToolInput<Name>) => ToolResult | Promise<ToolResult> };

export interface ModelStep {
  outcome: string;
  text: string;
  calls?: ToolCall[];
  reasoning?: Reasoning[];
}

export interface ToolLoop<Step extends ModelStep> {
  /** The conversation, which the loop adds to. */
  messages: PromptMessage[];
  maxSteps: number;
  /** The caller tells the model of a loop in its own way. */
  allowsRepeats?: boolean;
  tools(): Tools;
  ask(messages: readonly PromptMessage[]): Promise<Step>;
  /** Why the loop must end now, if it must. Asked before each model call and each tool call. */
  mustEnd?(): string | undefined;
  /** Given a reply that calls no tool. If it answers true, the loop goes on. */
  goOn?(reply: Step): boolean | Promise<boolean>;
  /** Wraps each call, to time and log it. */
  around?(call: ToolCall, step: number, perform: () => Promise<ToolResult>): Promise<ToolResult>;
}

export function invalid(result: string): ToolResult {
  return { outcome: "invalid", result: `Error: ${result}` };
}

/**
 * Asks the model, carries out its calls and asks again, until it answers without one. A call that is malformed, unknown
 * or repeated goes back to it as an error. The outcome is ok, step_limit, a failure of the model's, or `mustEnd`'s.
 */
export async function runToolLoop<Step extends ModelStep>(
  loop: ToolLoop<Step>,
): Promise<{ outcome: string; last?: Step }> {
  const { messages, around = (_call, _step, perform) => perform() } = loop;
  let repeated = { key: "", count: 0 };

  async function perform(call: ToolCall, position: number): Promise<ToolResult> {
    if (position >= MAX_CALLS_A_STEP) return invalid(`Make at most ${MAX_CALLS_A_STEP} calls at a time.`);
    const done = await callTool(loop.tools(), call);
    const key = JSON.stringify([call.name, call.arguments, done.result]);
    repeated = { key, count: key === repeated.key ? repeated.count + 1 : 1 };
    const isApplied = call.name === "edit" && done.outcome === "ok";
    return repeated.count < MAX_REPEATS || isApplied || loop.allowsRepeats
      ? done
      : invalid("You keep making the same call with the same result. Do something else, or stop.");
  }

  for (let step = 1; step <= loop.maxSteps; step++) {
    const before = loop.mustEnd?.();
    if (before) return { outcome: before };
    const last = await loop.ask(messages);
    const { outcome, text, calls = [], reasoning = [] } = last;
    if (outcome !== "ok") return { outcome, last };
    messages.push({
      role: "assistant",
      content: text,
      ...(calls.length > 0 && { calls: calls.map(wellFormed) }),
      ...(calls.length > 0 && reasoning.length > 0 && { reasoning }),
    });
    if (calls.length === 0 && !(await loop.goOn?.(last))) return { outcome, last };
    for (const [position, call] of calls.entries()) {
      const reason = loop.mustEnd?.();
      if (reason) return { outcome: reason };
      const { result } = await around(call, step, () => perform(call, position));
      messages.push({ role: "tool", callId: call.id, content: result });
    }
  }
  return { outcome: "step_limit" };
}

async function callTool(tools: Tools, { name, arguments: json }: ToolCall): Promise<ToolResult> {
  const known = Object.keys(tools) as ToolName[];
  const tool = known.find((candidate) => candidate === name);
  if (!tool) return invalid(`There is no tool "${name.slice(0, 60)}". The tools are: ${known.join(", ")}.`);
  const written = objectIn(json);
  if (!written) return invalid("The arguments are not a JSON object.");
  const input = TOOLS[tool].input.safeParse(written);
  if (input.success) return (tools[tool] as (input: object) => ToolResult | Promise<ToolResult>)(input.data);
  const problems = input.error.issues.map(
    (issue) => `"${issue.path.join(".")}" must be ${"expected" in issue ? `a ${issue.expected}` : "valid"}`,
  );
  return invalid(`${problems.join(", ")}.`);
}

function objectIn(json: string): object | null {
  try {
    const value: unknown = JSON.parse(json.trim() || "{}");
    return typeof value === "object" && !Array.isArray(value) ? value : null;
  } catch {
    return null;
  }
}

/** Many servers refuse a conversation that holds arguments which are not JSON, even the model's own. */
function wellFormed(call: ToolCall): ToolCall {
  return call.arguments.trim() && objectIn(call.arguments) ? call : { ...call, arguments: "{}" };
}
