import type { ParticipantApi } from "@/lib/participant/protocol/participant-api";

/** Beyond the model's own limit, so that the server's answer comes first whenever it can. */
const SLACK_SECONDS = 15;

/** A connection can die without a word, as when a laptop changes networks. Its call must still end. */
export function withTimeLimit(api: ParticipantApi, seconds: number): ParticipantApi {
  function limited(signal: AbortSignal | undefined): AbortSignal {
    const limit = new AbortController();
    setTimeout(() => limit.abort(), (seconds + SLACK_SECONDS) * 1000);
    signal?.addEventListener("abort", () => limit.abort());
    return limit.signal;
  }
  return {
    send: (path, options) => api.send(path, { ...options, signal: limited(options?.signal) }),
    json: (path, options) => api.json(path, { ...options, signal: limited(options?.signal) }),
  };
}
