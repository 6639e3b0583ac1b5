export type Purpose = "chat" | "suggest" | "debug" | "preview" | "insight" | "autocomplete" | "agent";

/** Each way that a model call can fail, and what it means. */
export const FAILURES = {
  timeout: "The model did not finish in time.",
  rate_limited: "The provider's rate limit or quota was reached.",
  server_error: "The provider failed.",
  unreachable: "The endpoint could not be reached.",
  unauthorised: "The endpoint refused the key.",
  rejected: "The endpoint refused the request.",
  too_long: "The prompt is longer than the model accepts.",
  cut: "The reply stopped before it was complete.",
  token_limit: "The reply reached its token limit.",
  refused: "The model or its filter declined to answer.",
  empty: "The reply had no text.",
  unparsed: "The reply was not in the requested format.",
  cancelled: "The request was cancelled.",
  capped: "A cap on model use was reached.",
  not_configured: "No model is set up for this condition.",
} as const;

export type Failure = keyof typeof FAILURES;
export type Outcome = "ok" | Failure;
