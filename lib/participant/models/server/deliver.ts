import { setTimeout as sleep } from "node:timers/promises";
import type { Failure, Outcome } from "../outcome";
import { asProviderError, retryWaitMs } from "./failure";

const MAX_TRIES = 3;
const MAX_ERROR_CHARACTERS = 2000;

export interface Delivery {
  outcome: Outcome;
  /** The provider's own words. For researchers, never for participants. */
  error: string | null;
  tries: number;
  latencyMs: number;
}

interface DeliveryOptions {
  timeoutSeconds: number;
  /** Kept out of the error. */
  key: string | undefined;
  signal?: AbortSignal;
  mayRetry?: () => boolean;
}

/** Makes a request within one time limit for all its tries, and names whatever went wrong. */
export async function deliver(
  options: DeliveryOptions,
  send: (signal: AbortSignal) => Promise<Outcome>,
): Promise<Delivery> {
  const start = performance.now();
  const elapsed = (): number => Math.round(performance.now() - start);
  const limitMs = options.timeoutSeconds * 1000;
  const stop = new AbortController();
  const cancel = (): void => stop.abort("cancelled" satisfies Failure);
  const timer = setTimeout(() => stop.abort("timeout" satisfies Failure), limitMs);
  options.signal?.addEventListener("abort", cancel);
  if (options.signal?.aborted) cancel();

  let tries = 0;
  let outcome: Outcome;
  let error: string | null;
  while (true) {
    tries++;
    try {
      outcome = await send(stop.signal);
      error = null;
      break;
    } catch (cause) {
      const { failure, message } = asProviderError(cause);
      outcome = failure;
      error = withoutKey(message, options.key).slice(0, MAX_ERROR_CHARACTERS) || null;
      const wait =
        tries < MAX_TRIES && options.mayRetry?.() !== false ? retryWaitMs(cause, tries) : undefined;
      if (wait === undefined || elapsed() + wait >= limitMs) break;
      if (!(await sleep(wait, true, { signal: stop.signal }).catch(() => false))) break;
    }
  }
  clearTimeout(timer);
  options.signal?.removeEventListener("abort", cancel);
  if (stop.signal.aborted && outcome !== "ok")
    return { outcome: stop.signal.reason, error: null, tries, latencyMs: elapsed() };
  return { outcome, error, tries, latencyMs: elapsed() };
}

/** Some servers quote the key that they refuse. A placeholder such as "x" is no secret, and is in every message. */
function withoutKey(text: string, key: string | undefined): string {
  return key && key.length >= 8 ? text.replaceAll(key, "[key]") : text;
}
