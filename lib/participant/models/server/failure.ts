import { APIConnectionError, APIError } from "openai";
import { z } from "zod";
import { messageOf } from "@/lib/base/shared/errors";
import type { Failure } from "../outcome";
import { ProviderError } from "./provider";

const FIRST_WAIT_MS = 500;

/** Providers share no code for this, so their messages are matched too. */
const TOO_LONG =
  /context[ _](length|size|window)|(prompt|input|request|messages?) (is |are )?too long|too many (input )?tokens|maximum number of tokens/i;

const fieldsOf = (value: unknown): Record<string, unknown> => z.looseObject({}).safeParse(value).data ?? {};

/** The error in a body of any provider's shape: `{error}`, `[{error}]`, `{message}`, `{detail}` or plain text. */
export function apiErrorOf(body: unknown, status?: number, headers?: Headers): APIError {
  const first = Array.isArray(body) ? body[0] : body;
  const outer = fieldsOf(first);
  const error = typeof outer.error === "string" ? outer : fieldsOf(outer.error ?? outer);
  // A gateway's own message may say only that the provider behind it failed.
  const parts = [error.error, error.message ?? error.detail, fieldsOf(error.metadata).raw].filter(Boolean);
  const message = (parts.length > 0 ? parts : [first ?? ""])
    .map((part) => (typeof part === "string" ? part : JSON.stringify(part)))
    .join(" ");
  return new APIError(status, message ? { ...error, message } : undefined, undefined, headers);
}

export function asProviderError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  const failure = failureOf(error);
  const mayPass =
    error instanceof APIError &&
    ["rate_limited", "server_error", "unreachable"].includes(failure) &&
    !isQuotaSpent(error);
  const retry = mayPass ? { afterMs: askedWaitMs(error.headers) } : undefined;
  return new ProviderError(failure, describeError(error), retry);
}

/** How long to wait before another try, or undefined where trying again cannot help. */
export function retryWaitMs(error: unknown, tries: number): number | undefined {
  const { retry } = asProviderError(error);
  return retry && Math.max(0, retry.afterMs ?? FIRST_WAIT_MS * 2 ** (tries - 1));
}

function failureOf(error: unknown): Failure {
  if (error instanceof APIConnectionError) return "unreachable";
  // Anything else was thrown while the body was being read.
  if (!(error instanceof APIError)) return "cut";
  const { code, message } = error;
  const status = statusOf(error);
  if (status === 429 || isQuotaSpent(error)) return "rate_limited";
  if (status === 413 || TOO_LONG.test(`${code} ${message}`)) return "too_long";
  if (code === "content_filter" || code === "content_policy_violation") return "refused";
  // OpenRouter's moderation answers 403, which elsewhere means a wrong key.
  if (status === 403 && /moderation|flagged/i.test(message)) return "refused";
  if (status === 401 || status === 403) return "unauthorised";
  return status === undefined || status === 408 || status >= 500 ? "server_error" : "rejected";
}

/** A gateway that has already answered 200 puts the status in the error's code. */
function statusOf({ status, code }: APIError): number | undefined {
  return status ?? (/^[45]\d\d$/.test(String(code)) ? Number(code) : undefined);
}

function isQuotaSpent(error: APIError): boolean {
  return statusOf(error) === 402 || [error.code, error.type].includes("insufficient_quota");
}

/** The error and its root cause, which is where a network failure says what happened. */
function describeError(error: unknown): string {
  let root = error;
  while (root instanceof Error && root.cause) root = root.cause;
  return root === error ? messageOf(error) : `${messageOf(error)} ${messageOf(root)}`;
}

function askedWaitMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  return [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find(Number.isFinite);
}
