const BUSY = "The assistant is busy right now. Try again in a moment.";
const CUT_SHORT = "The reply was cut short.";

const SETBACKS: Record<string, string> = {
  nothing_to_add: "Nothing to add right now.",
  nothing_to_merge: "There is nothing here to add to your code.",
  code_changed: "You changed the same lines in the meantime. Press Preview to try again.",
  network: "No connection. You can keep editing and running your code.",
  timeout: "The assistant took too long. You can try again.",
  rate_limited: BUSY,
  capped: "The assistant has reached its limit for this study. Please continue without it.",
  too_long: "That is more than the assistant can read at once. Clearing the chat may help.",
  refused: "The assistant declined to answer that.",
  cut: CUT_SHORT,
  token_limit: CUT_SHORT,
  cancelled: "You stopped this reply.",
  interrupted: "That was interrupted. You can try again.",
};

/** Tells a participant why a request came to nothing. The log has the detail. */
export function setback(cause: string): string {
  return SETBACKS[cause] ?? "The assistant could not answer. You can try again.";
}
