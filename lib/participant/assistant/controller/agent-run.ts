import type { AgentSettings } from "@/lib/definitions/study/schema/agent";
import type { PromptMessage } from "@/lib/participant/models/message";
import { toolsFor } from "../agent/tool-definitions";
import { type ModelStep, runToolLoop, type ToolLoop } from "../agent/tool-loop";
import { only, type WorkingFiles, workspaceTools } from "../agent/workspace-tools";
import type { AgentRequest, ReplyEnd } from "../requests";
import { failed, type Parts } from "./parts";

/** Of a call's arguments, the log keeps this much. The model call has all of them. */
const MAX_LOGGED_INPUT = 20_000;

export type Step = ModelStep & Pick<ReplyEnd, "insight">;

export interface RunOptions extends Pick<ToolLoop<Step>, "goOn"> {
  turn: string;
  signal: AbortSignal;
  working: WorkingFiles;
  /** Read before each step. */
  request(): Omit<AgentRequest, "attempt" | "reference" | "steps">;
  /** Messages from the participant since the last step. */
  heard?(): string[];
  /** How long the turn has waited for the participant so far. */
  waitedMs?(): number;
  onText?(more: string, replace?: boolean): void;
  /** A tool call begins, or with null ends. */
  onTool?(tool: string | null): void;
}

/** Runs the tool loop for one turn, within the condition's limits, and logs each step. */
export function runAgent(
  { workspace, api }: Parts,
  settings: AgentSettings,
  options: RunOptions,
): Promise<{ outcome: string; last?: Step }> {
  const { turn, signal, request, onText, onTool, waitedMs = () => 0 } = options;
  const workedMs = (): number => workspace.now() - waitedMs();
  const limit = workedMs() + settings.maxMinutes * 60_000;
  const tools = workspaceTools(workspace, options.working, signal);
  const messages: PromptMessage[] = [];
  return runToolLoop<Step>({
    messages,
    maxSteps: settings.maxSteps,
    tools: () => only(tools, toolsFor(settings.tools, request().phase)),
    mustEnd: () => (signal.aborted ? "cancelled" : workedMs() >= limit ? "time_limit" : undefined),
    goOn: options.goOn,
    async ask() {
      for (const content of options.heard?.() ?? []) messages.push({ role: "user", content });
      let text = "";
      function hear(more: string, replace?: boolean): void {
        text = replace ? more : text + more;
        if (!signal.aborted) onText?.(more, replace);
      }
      const body = {
        attempt: workspace.attempt,
        reference: turn,
        ...request(),
        steps: messages as AgentRequest["steps"],
      };
      const call = new AbortController();
      const hangUp = (): void => call.abort();
      const cancelTimer = workspace.after(limit - workedMs(), hangUp);
      signal.addEventListener("abort", hangUp);
      const end: Omit<Step, "text"> = await api.agent(body, hear, call.signal).catch(failed);
      cancelTimer();
      signal.removeEventListener("abort", hangUp);
      if (call.signal.aborted) return { outcome: signal.aborted ? "cancelled" : "time_limit", text };
      if (end.calls?.length) {
        if (text.trim()) workspace.record({ type: "agent_said", turn, text });
        onText?.("", true);
      }
      return { ...end, text };
    },
    async around(call, step, perform) {
      const began = workedMs();
      onTool?.(call.name);
      const done = await perform();
      if (signal.aborted) return done;
      onTool?.(null);
      const input = call.arguments.slice(0, MAX_LOGGED_INPUT);
      workspace.record({
        type: "agent_step",
        turn,
        step,
        tool: call.name,
        input,
        durationMs: Math.round(workedMs() - began),
        ...done,
      });
      return done;
    },
  });
}
