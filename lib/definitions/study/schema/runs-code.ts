// The participant's page imports this, so it imports no schema, and with it no prompt.
import type { AssistantSettings } from "./condition";

/** Whether the assistant runs code, as an agent or to try its drafts. A page then loads a second Python. */
export function runsCode(assistant: AssistantSettings | undefined): boolean {
  const { agent, suggestions } = assistant ?? {};
  const offersDrafts =
    suggestions?.policy === "situation-aware" && suggestions.situation.actions.includes("draft");
  return agent !== undefined || offersDrafts;
}
