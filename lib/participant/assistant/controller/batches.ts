import type { Code } from "@/lib/definitions/files/files";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import type { Held } from "../pane/cards";
import { draftOf, draftPasses } from "../pane/proposal";
import { type Arrived, showBatch } from "../pane/show-batch";
import { due, eventsFor, nextDue, type PolicyStep } from "../policy";
import { failed, type Parts, type Timed } from "./parts";

/** Carries out the policy's steps: asks for batches, gives them up and shows them. */
export function createBatches(
  { workspace, api, store, situation }: Parts,
  held: () => Held,
): Timed & { dispose(): void } {
  let call = new AbortController();
  let arrived: Arrived[] = [];

  async function tried(suggestion: Suggestion, base: Code, signal: AbortSignal): Promise<Arrived> {
    const draft = draftOf(suggestion);
    if (draft === undefined) return { suggestion };
    const passes = await draftPasses({ draft, base }, async (code) =>
      signal.aborted ? { outcome: "stopped", error: null } : workspace.tryCode(code, signal),
    );
    return passes ? { suggestion } : { suggestion, withheld: "draft_failed" };
  }

  async function request(
    batch: string,
    { trigger, action }: PolicyStep & { kind: "request" },
  ): Promise<void> {
    call = new AbortController();
    const { signal } = call;
    const body = { attempt: workspace.attempt, reference: batch, trigger, action, ...situation() };
    const response = await api.suggest(body, signal).catch(failed);
    if (signal.aborted) return;
    if (response.outcome !== "ok")
      return workspace.record({ type: "batch_failed", batch, cause: response.outcome });
    const checked = response.ungrounded.map(
      (suggestion): Arrived => ({ suggestion, withheld: "ungrounded" }),
    );
    for (const suggestion of response.suggestions)
      checked.push(await tried(suggestion, body.files ?? body.code, signal));
    if (signal.aborted) return;
    arrived = checked;
    workspace.record({ type: "batch_arrived", batch });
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
        for (const event of showBatch(step.batch, arrived, { policy, rows: pane.rows, held: held() }))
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
