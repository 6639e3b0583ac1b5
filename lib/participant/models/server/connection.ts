import OpenAI, { type APIError } from "openai";
import type { RemoteEndpoint } from "./endpoint";
import { apiErrorOf } from "./failure";

/** The package reads only `{error}` bodies, and reports any other as "no body". */
class Client extends OpenAI {
  protected override makeStatusError(
    status: number,
    json: unknown,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return apiErrorOf(json ?? text, status, headers);
  }
}

export function connect({ url, key }: RemoteEndpoint): OpenAI {
  const isOpenAi = URL.canParse(url) && new URL(url).hostname === "api.openai.com";
  return new Client({
    baseURL: url,
    // The package insists on a key, and a null header is how it is told to send none.
    apiKey: key ?? "none",
    defaultHeaders: { ...withoutAmbientHeaders(), authorization: key ? `Bearer ${key}` : null },
    // Left undefined, these would be read from the environment and sent to any endpoint.
    ...(isOpenAi && key ? {} : { organization: null, project: null }),
    adminAPIKey: null,
    // Its own retries cannot be cancelled while they wait, and wait as long as they are told to.
    maxRetries: 0,
    logLevel: "off",
  });
}

/** The package adds this variable's headers, which often hold a gateway's key, whatever the endpoint. */
function withoutAmbientHeaders(): Record<string, null> {
  const names = process.env.OPENAI_CUSTOM_HEADERS?.match(/^[^:\n]+(?=:)/gm) ?? [];
  return Object.fromEntries(names.map((name) => [name.trim().toLowerCase(), null]));
}
