import { APIError } from "openai";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { type ModelServer, type Script, startModelServer } from "@/e2e/support/model-server";
import { modelSchema } from "@/lib/definitions/study/schema/model";
import { retryWaitMs } from "@/lib/participant/models/server/failure";
import { probeModel } from "@/lib/research/console/design/server/probe-model";
import { callModel } from "./call-model";

const KEY = "sk-test-0123456789";
const AT_ONCE = { "retry-after": "0" };
const STREAMED = { onText: () => {} };

let model: ModelServer;
beforeAll(async () => {
  model = await startModelServer();
});
beforeEach(() => model.reset());
afterEach(() => vi.unstubAllEnvs());
afterAll(() => model.close());

function call(more = {}, settings = {}) {
  return callModel({
    endpoint: { url: model.url, key: KEY },
    model: modelSchema.parse(settings),
    purpose: "chat",
    messages: [{ role: "user", content: "Hello" }],
    rehearse: () => "",
    ...more,
  });
}

describe("servers that differ", () => {
  test("a stream completes past chunks with no delta and no choices", async () => {
    model.script({
      chunks: [
        { model: "", choices: [], prompt_filter_results: [] },
        { model: "gpt-4o-2024-08-06", choices: [{ delta: { role: "assistant", content: null } }] },
        { choices: [{ delta: { content: "One " } }] },
        { choices: [{ content_filter_results: {}, finish_reason: "" }] },
        { choices: null },
        { choices: [{ delta: { content: "two" }, finish_reason: "stop" }] },
        { model: "", choices: [], usage: { prompt_tokens: 11, completion_tokens: 2 } },
      ],
    });
    expect(await call(STREAMED)).toMatchObject({
      outcome: "ok",
      text: "One two",
      model: "gpt-4o-2024-08-06",
      promptTokens: 11,
      completionTokens: 2,
      firstTokenMs: expect.any(Number),
    });
  });

  test.each([
    [{}, {}],
    [{ maxTokens: 50 }, { max_tokens: 50 }],
    [
      {
        reasoningEffort: "low",
        extraParameters: { top_p: 0.9, chat_template_kwargs: { enable_thinking: false } },
      },
      { reasoning_effort: "low", top_p: 0.9, chat_template_kwargs: { enable_thinking: false } },
    ],
    [
      { maxCompletionTokens: 60, temperature: 0 },
      { max_completion_tokens: 60, temperature: 0 },
    ],
  ])("only the settings that a study gives are sent: %j", async (settings, sent) => {
    await call({}, { name: "small", ...settings });
    expect(model.requests[0].body).toEqual({ model: "small", messages: expect.any(Array), ...sent });
  });
});

describe("failures", () => {
  const whole = (choice: object) => ({ body: { choices: [choice] } });
  const error = (status: number, message: string, code?: string) => ({ status, error: { message, code } });

  test.each<[string, Script, string, number]>([
    ["a 500", { status: 500 }, "server_error", 3],
    ["a slow gateway", error(504, "The upstream request took too long"), "server_error", 3],
    ["a rate limit", { status: 429 }, "rate_limited", 3],
    ["a spent quota", error(429, "Check your plan", "insufficient_quota"), "rate_limited", 1],
    ["a wrong key", { status: 401 }, "unauthorised", 1],
    ["an unknown model", { status: 404 }, "rejected", 1],
    ["an overlong prompt, by its code", error(400, "No", "context_length_exceeded"), "too_long", 1],
    ["an overlong prompt, in words", error(400, "prompt is too long: 9 > 8"), "too_long", 1],
    ["an overlong prompt, as a 500", error(500, "Context size has been exceeded."), "too_long", 1],
    ["a filtered prompt", error(400, "Filtered", "content_filter"), "refused", 1],
    ["a filtered reply", { finishReason: "content_filter" }, "refused", 1],
    ["a refusal", whole({ message: { content: null, refusal: "I can't." } }), "refused", 1],
    ["the token limit", { finishReason: "length" }, "token_limit", 1],
    ["an error as the finish reason", { finishReason: "error" }, "server_error", 1],
    ["no content", whole({ message: { content: null }, finish_reason: "stop" }), "empty", 1],
    ["half a body", { cut: true }, "cut", 1],
  ])("%s", async (_name, script, outcome, tries) => {
    model.script({ ...script, headers: AT_ONCE, times: 20 });
    expect(await call()).toMatchObject({ outcome, tries });
    expect(model.requests).toHaveLength(tries);
  });

  test.each([
    [{ error: { code: 429, message: "Upstream is busy" } }, "rate_limited", /Upstream is busy/],
    [{ title: "Welcome to nginx" }, "server_error", /not a chat completion.*nginx/],
  ])("status 200 with %j is a failure that says so", async (body, outcome, said) => {
    model.script({ body, times: 20 });
    expect(await call({}, { timeoutSeconds: 30 })).toMatchObject({
      outcome,
      error: expect.stringMatching(said),
    });
  });

  test("it waits as long as Retry-After says, then succeeds", async () => {
    model.script({ status: 429, headers: { "retry-after": "0.05" } });
    expect(await call()).toMatchObject({ outcome: "ok", tries: 2, error: null });
  });

  test("it does not wait past the time limit", async () => {
    model.script({ status: 429, headers: { "retry-after": "120" } });
    expect(await call()).toMatchObject({ outcome: "rate_limited", tries: 1 });
  });

  test("the wait is the server's, in any spelling, or else doubles", () => {
    const wait = (headers: Record<string, string>, tries = 1) =>
      retryWaitMs(new APIError(429, {}, "", new Headers(headers)), tries);
    vi.useFakeTimers({ now: Date.UTC(2030, 0, 7, 9) });
    const dated = wait({ "retry-after": "Mon, 07 Jan 2030 09:00:04 GMT" });
    vi.useRealTimers();
    expect(dated).toBe(4000);
    expect(wait({ "retry-after": "7" })).toBe(7000);
    expect(wait({ "retry-after": "7", "retry-after-ms": "6500" })).toBe(6500);
    expect([wait({}), wait({ "retry-after": "soon" }, 2)]).toEqual([500, 1000]);
  });

  test.each<[string, Script, string]>([
    ["drops", { text: "One two three four", cut: true }, "cut"],
    [
      "ends with no reason and no [DONE]",
      { raw: 'data: {"choices":[{"delta":{"content":"One "}}]}\n\n' },
      "cut",
    ],
    [
      "turns into an error",
      { chunks: [{ choices: [{ delta: { content: "One " } }] }, { error: { message: "Overloaded" } }] },
      "server_error",
    ],
  ])("a stream that %s keeps its text and is not sent again", async (_name, script, outcome) => {
    model.script(script);
    expect(await call(STREAMED)).toMatchObject({ outcome, tries: 1, text: expect.stringMatching(/^One /) });
  });

  test.each(["start", "middle"] as const)("a model that stalls at the %s times out", async (hold) => {
    model.script({ hold });
    expect(await call(STREAMED, { timeoutSeconds: 0.1 })).toMatchObject({ outcome: "timeout", tries: 1 });
  });

  test("a model that never stops is cut off", async () => {
    model.script({ text: `${"x".repeat(10_000)} `.repeat(60) });
    const { outcome, text } = await call(STREAMED);
    expect([outcome, text.length]).toEqual(["token_limit", 400_040]);
  });

  test("an endpoint that has gone is unreachable", async () => {
    const gone = await startModelServer();
    await gone.close();
    expect(await call({ endpoint: { url: gone.url, key: KEY } })).toMatchObject({
      outcome: "unreachable",
      tries: 3,
      error: expect.stringContaining("ECONNREFUSED"),
    });
  });
});

describe("keys", () => {
  test("an endpoint gets nothing that the openai package finds in the environment", async () => {
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"])
      vi.stubEnv(`OPENAI_${name}`, "ambient");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Key: ambient\nAuthorization: Bearer ambient");
    await call({ endpoint: { url: model.url, key: undefined } });
    await call();
    expect(model.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, `Bearer ${KEY}`]);
    expect(JSON.stringify(model.requests)).not.toContain("ambient");
  });

  test("a key does not follow a redirect to another server", async () => {
    const other = await startModelServer();
    model.script({ status: 307, headers: { location: `${other.url}/chat/completions` } });
    await call();
    const sent = other.requests.map(({ headers }) => headers.authorization);
    await other.close();
    expect(sent).toEqual([undefined]);
  });

  test("a key that the server quotes is not kept", async () => {
    model.script({ status: 401, error: { message: `Bad key ${KEY}` } });
    expect((await call()).error).toBe("401 Bad key [key]");
  });
});

test("a probe reports the model that answered, or the provider's words", async () => {
  const probe = (settings: object) =>
    probeModel({ env: { OPENAI_BASE_URL: model.url } }, modelSchema.parse(settings));
  expect(await probe({ name: "small" })).toMatchObject({ ok: true, model: "small", rehearsal: false });
  model.script({ status: 400, error: { message: "Use max_completion_tokens instead." } });
  expect(await probe({ maxTokens: 9 })).toMatchObject({
    ok: false,
    message: expect.stringContaining("Use max_completion_tokens"),
  });
  expect(await probe({ endpoint: "lab" })).toMatchObject({ ok: false, outcome: "not_configured" });
  expect(await probe({ endpoint: "rehearsal" })).toMatchObject({ ok: true, rehearsal: true });
});
