import { offersDrafts, type SuggestionSettings } from "@/lib/study/schema/suggestions";
import { type Arrived, showBatch } from "../panel-batch";
import type { Held } from "../panel-cards";
import { draftPasses } from "../panel-proposal";
import { due, eventsFor, nextDue, type PolicyStep } from "../policy";
import type { Suggestion } from "../suggestion";
import { type Context, failed, type Timed } from "./context";

const DRAFT_TRIAL_SECONDS = 3;

/** Carries out the policy's steps: asks for batches, gives them up and shows them. */
export function createBatches(
  { workspace, api, store, situation }: Context,
  settings: SuggestionSettings,
  held: () => Held,
): Timed & { dispose(): void } {
  const runner = offersDrafts(settings) ? workspace.trialRunner : null;
  // After a reload there was no instructions page to load it on. A trial loads it again if this fails.
  runner?.ready().catch(() => undefined);
  let call = new AbortController();
  let arrived: Arrived[] = [];

  async function tried(suggestion: Suggestion, base: string, signal: AbortSignal): Promise<Arrived> {
    if (suggestion.draft === undefined || !runner) return { suggestion };
    const passes = await draftPasses({ draft: suggestion.draft, base }, async (code) =>
      signal.aborted
        ? { outcome: "stopped", error: null }
        : runner.run(code, { timeLimitSeconds: DRAFT_TRIAL_SECONDS, onOutput: () => undefined }),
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
    for (const suggestion of response.suggestions) checked.push(await tried(suggestion, body.code, signal));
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
      const { policy, panel } = store.getState();
      const step = policy && due(policy, now);
      if (!policy || !step) return;
      const batch = step.kind === "request" ? workspace.newId() : "";
      for (const event of eventsFor(step, batch)) workspace.record(event);
      if (step.kind === "request") void request(batch, step);
      if (step.kind === "show") {
        for (const event of showBatch(step.batch, arrived, { policy, rows: panel.rows, held: held() }))
          workspace.record(event);
      }
      if (step.kind === "discard") {
        call.abort();
        runner?.stop();
      }
    },
    dispose() {
      call.abort();
      runner?.stop();
      const batch = store.getState().panel.awaitedBatch?.id;
      if (batch) workspace.record({ type: "batch_discarded", batch, reason: "attempt_closed" });
    },
  };
}
