import { textFiles } from "@/lib/base/shared/file-tree";
import { type Code, filesOf, textOf } from "@/lib/definitions/files/files";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import type { Held } from "../pane/cards";
import { draftOf, draftPasses } from "../pane/proposal";
import { type Arrived, showBatch } from "../pane/show-batch";
import { due, eventsFor, nextDue, type PolicyStep } from "../policy";
import { locateQuote } from "../prompts/locate-quote";
import { investigate, keepsTestsPassing } from "./investigate";
import { failed, type Parts, type Timed } from "./parts";

/** Carries out the policy's steps: asks for batches, gives them up and shows them. */
export function createBatches(parts: Parts, held: () => Held): Timed & { dispose(): void } {
  const { workspace, api, store, situation, settings } = parts;
  const agent = settings.agent?.initiative === "proactive" ? settings.agent : undefined;
  let call = new AbortController();
  let arrived: Arrived[] = [];

  async function tried(suggestion: Suggestion, base: Code, signal: AbortSignal): Promise<Arrived> {
    const draft = draftOf(suggestion);
    if (draft === undefined)
      return agent && suggestion.action === "draft"
        ? { suggestion, withheld: "draft_failed" }
        : { suggestion };
    const passes = await draftPasses({ draft, base }, (code) => workspace.tryCode(code, signal));
    const holds = passes && (!agent || (await keepsTestsPassing(parts, base, draft, signal)));
    return holds ? { suggestion } : { suggestion, withheld: "draft_failed" };
  }

  async function request(
    batch: string,
    { trigger, action }: PolicyStep & { kind: "request" },
  ): Promise<void> {
    call = new AbortController();
    const { signal } = call;
    const body = { attempt: workspace.attempt, reference: batch, trigger, action, ...situation() };
    const response = await (agent
      ? investigate(parts, agent, body, signal)
      : api.suggest(body, signal).catch(failed));
    if (signal.aborted) return;
    if (response.outcome !== "ok")
      return workspace.record({
        type: "batch_failed",
        batch,
        cause: "cause" in response ? response.cause : response.outcome,
      });
    const checked = response.ungrounded.map(
      (suggestion): Arrived => ({ suggestion, withheld: "ungrounded" }),
    );
    for (const suggestion of response.suggestions)
      checked.push(await tried(suggestion, body.files ?? body.code, signal));
    if (signal.aborted) return;
    arrived = checked;
    workspace.record({ type: "batch_arrived", batch });
  }

  /** The participant may have typed through an investigation, and fixed what it found. */
  function stillTrue(card: Arrived): Arrived {
    const files = { ...filesOf(workspace.editor.all()), ...textFiles(workspace.readOnly) };
    const stands = card.suggestion.evidence.every(
      ({ source, path, quote }) => source !== "code" || locateQuote(textOf(files, path), quote),
    );
    return stands ? card : { withheld: "outdated", ...card };
  }

  return {
    dueAt() {
      const { policy } = store.getState();
      return (policy && nextDue(policy)) ?? Infinity;
    },
    act(now) {
      const { policy, pane } = store.getState();
      const step = policy && due(policy, now);
      if (!policy || !step) return;
      const batch = step.kind === "request" ? workspace.newId() : "";
      for (const event of eventsFor(step, batch)) workspace.record(event);
      if (step.kind === "request") void request(batch, step);
      if (step.kind === "show") {
        for (const event of showBatch(step.batch, agent ? arrived.map(stillTrue) : arrived, {
          policy,
          rows: pane.rows,
          held: held(),
        }))
          workspace.record(event);
      }
      if (step.kind === "discard") call.abort();
    },
    dispose() {
      call.abort();
      const batch = store.getState().pane.awaitedBatch?.id;
      if (batch) workspace.record({ type: "batch_discarded", batch, reason: "attempt_closed" });
    },
  };
}
