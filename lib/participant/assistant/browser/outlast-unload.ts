import type { AssistantApi } from "../assistant-api";

/** A page that is still here after this long was not left after all. */
const LEAVING_MS = 10_000;

/**
 * A browser cuts a page's requests as it starts to leave, which would be logged as a lost connection.
 * These calls stay unsettled meanwhile, and the next page logs them as interrupted.
 */
export function outlastUnload(api: AssistantApi): AssistantApi & { dispose(): void } {
  let stayed = Promise.resolve();
  const leave = (): void => {
    stayed = new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
  };
  addEventListener("beforeunload", leave);
  return {
    chat: (...call) => api.chat(...call).finally(() => stayed),
    agent: (...call) => api.agent(...call).finally(() => stayed),
    suggest: (...call) => api.suggest(...call).finally(() => stayed),
    preview: (...call) => api.preview(...call).finally(() => stayed),
    complete: (...call) => api.complete(...call).finally(() => stayed),
    dispose: () => removeEventListener("beforeunload", leave),
  };
}
