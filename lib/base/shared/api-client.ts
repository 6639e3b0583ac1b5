// The small Zod, since every participant downloads this file.
import * as z from "zod/mini";
import { AppError, ERROR_STATUS, type ErrorCode } from "./errors";

const failureSchema = z.object({
  error: z.object({
    code: z.enum(Object.keys(ERROR_STATUS) as ErrorCode[]),
    message: z.string(),
    details: z.optional(z.unknown()),
  }),
});

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

interface RequestOptions {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Sent as JSON. */
  body?: unknown;
  signal?: AbortSignal;
  keepalive?: boolean;
}

/** Calls our own routes. Every failure is an AppError; "unavailable" means that trying again may work. */
export interface ApiClient {
  send(path: string, options?: RequestOptions): Promise<Response>;
  json<Result>(path: string, options?: RequestOptions): Promise<Result>;
}

export function createApiClient(transport: Fetch, headers: Record<string, string> = {}): ApiClient {
  async function send(path: string, { body, method, ...rest }: RequestOptions = {}): Promise<Response> {
    const response = await transport(path, {
      ...rest,
      method: method ?? (body === undefined ? "GET" : "POST"),
      headers: body === undefined ? headers : { ...headers, "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
    }).catch(unreachable);
    if (response.ok) return response;
    const failure = failureSchema.safeParse(await response.json().catch(() => null));
    if (failure.success) {
      throw new AppError(failure.data.error.code, failure.data.error.message, failure.data.error.details);
    }
    const code = response.status === ERROR_STATUS.too_large ? "too_large" : "unavailable";
    throw new AppError(code, `The server answered with status ${response.status}.`);
  }
  return { send, json: async (path, options) => (await send(path, options)).json().catch(unreachable) };
}

function unreachable(cause: unknown): never {
  throw cause instanceof AppError ? cause : new AppError("unavailable", "The server cannot be reached.");
}
