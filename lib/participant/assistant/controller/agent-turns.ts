import { changesBetween } from "@/lib/definitions/files/changes-between";
import { type Files, filesOf } from "@/lib/definitions/files/files";
import type { AgentSettings } from "@/lib/definitions/study/schema/agent";
import type { ToolResult } from "../agent/tool-loop";
import { workingCopy } from "../agent/working-copy";
import { CONFLICT, type WorkingFiles } from "../agent/workspace-tools";
import { turnsIn } from "../pane/pane";
import { changesIn, type TurnItem } from "../pane/turns";
import type { AgentChanges } from "./agent-changes";
import { runAgent } from "./agent-run";
import type { Answerer } from "./chat";
import type { Parts } from "./parts";

const DECISIONS: Record<string, ToolResult> = {
  accepted: { outcome: "ok", result: "Done." },
  rejected: { outcome: "rejected", result: "Not applied: the programmer rejected this change." },
  conflict: CONFLICT,
};

/** Answers a chat message with a turn of the agent. */
export function agentAnswerer(parts: Parts, settings: AgentSettings, changes: AgentChanges): Answerer {
  const { workspace, store } = parts;
  const theirs = (): Files => filesOf(workspace.editor.all());

  return async ({ reference: turn, situation, onText, signal }) => {
    let phase: "plan" | "work" = settings.plan ? "plan" : "work";
    let [waitedMs, heardCount] = [0, 0];
    const extra: string[] = [];
    const items = (): readonly TurnItem[] =>
      turnsIn(store.getState().pane).find(({ id }) => id === turn)?.items ?? [];
    const unheard = (): string[] =>
      items()
        .flatMap((item) => (item.kind === "steered" ? item.text : []))
        .slice(heardCount);

    /** Waits until the participant has answered, has sent a message or has stopped the turn. */
    async function waitFor(isAnswered: () => boolean): Promise<void> {
      const [began, messagesBefore] = [workspace.now(), unheard().length];
      await new Promise<void>((resolve) => {
        const unsubscribe = store.subscribe(check);
        function check(): void {
          if (!signal.aborted && !isAnswered() && unheard().length === messagesBefore) return;
          unsubscribe();
          signal.removeEventListener("abort", check);
          resolve();
        }
        signal.addEventListener("abort", check);
        check();
      });
      waitedMs += workspace.now() - began;
    }

    const live: WorkingFiles = {
      files: theirs,
      async edit({ path, base, changed }) {
        const [id = ""] = changes.propose(turn, { path, base }, [changesBetween(base ?? "", changed)]);
        const outcome = (): string | null | undefined =>
          changesIn({ items: items() }).find((change) => change.id === id)?.outcome;
        if (settings.approval === "none") changes.accept(id, true);
        else await waitFor(() => outcome() !== null);
        // A message in place of a decision turns the change down. After Stop it can still be decided.
        if (!signal.aborted) changes.reject(id);
        return DECISIONS[outcome() ?? "rejected"] ?? CONFLICT;
      },
    };
    const copy = workingCopy(theirs);

    /** However the turn ends, what it has done on its copy is offered, and none of it is applied. */
    function offer(): void {
      signal.removeEventListener("abort", offer);
      store.setState({ agentTool: null });
      for (const [path, { base, changed }] of copy.edited()) {
        const edits = changesBetween(base ?? "", changed);
        if (base === null) changes.propose(turn, { path, base }, [edits]);
        else if (edits.length > 0)
          changes.propose(
            turn,
            { path, base },
            edits.reverse().map((edit) => [edit]),
          );
      }
    }
    signal.addEventListener("abort", offer);

    workspace.record({ type: "agent_started", turn, proactive: false });
    const { outcome } = await runAgent(parts, settings, {
      turn,
      signal,
      onText,
      working: settings.approval === "end" ? copy : live,
      request: () => ({ ...situation, phase }),
      waitedMs: () => waitedMs,
      onTool: (agentTool) => store.setState({ agentTool }),
      heard() {
        const messages = unheard();
        heardCount += messages.length;
        return [...extra.splice(0), ...messages];
      },
      async goOn({ text }) {
        const isPlan = phase === "plan" && unheard().length === 0;
        if (!isPlan && unheard().length === 0) return false;
        workspace.record({ type: isPlan ? "agent_planned" : "agent_said", turn, text });
        onText("", true);
        if (!isPlan) return true;
        const isApproved = (): boolean => items().findLast((item) => item.kind === "plan")?.approved === true;
        await waitFor(isApproved);
        if (isApproved()) {
          phase = "work";
          extra.push("I approve the plan. Carry it out.");
        }
        return true;
      },
    });
    if (!signal.aborted) offer();
    return outcome;
  };
}
