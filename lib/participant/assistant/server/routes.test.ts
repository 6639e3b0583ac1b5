// The assistant's routes, between a real database and a mock model.
import { describe, expect, test, vi } from "vitest";
import { MOCK } from "@/e2e/support/model-replies";
import type { Script } from "@/e2e/support/model-server";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { readEvents } from "@/lib/participant/log/server/read-events";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { download } from "@/lib/research/export/server/export.fixture";
import { CODE, EVERYTHING, KEY, useAssistantServer } from "./assistant.fixture";

const world = useAssistantServer();
const prompts = () => world.model.requests.map(({ prompt }) => prompt).join("\n");
const privateWords = (text: string) => [...new Set(text.match(/(?<=private_)[a-z]+/g))].sort();
const forbidden = { code: "forbidden" };

describe("what reaches the model", () => {
  test("in baseline, only the chat does, whatever the browser sends and the prompt asks for", async () => {
    const user = await world.seatWith({
      context: { recentEdits: true, output: true },
      prompts: {
        chat: "Help. {{code}} {{cursor}} {{recentEdits}} {{stdout}} {{stderr}} {{goal}} {{accepted}} {{statement}}",
      },
    });
    expect(await user.chat()).toMatchObject({ outcome: "ok" });
    for (const ask of [user.suggest, user.preview, user.complete])
      await expect(ask()).rejects.toMatchObject(forbidden);
    expect(world.model.requests.map(({ prompt }) => prompt.replace(/\s+/g, " "))).toEqual([
      "Help. How do I round?",
    ]);
  });

  test.each([
    ["no assistant", undefined, "chat", {}],
    ["chat turned off", { ...EVERYTHING, chat: { enabled: false } }, "chat", {}],
    ["no Suggest button", { suggestions: { onRequest: false } }, "suggest", { trigger: "request" }],
    ["no debugging trigger", { suggestions: { triggers: ["idle"] } }, "suggest", { trigger: "error" }],
    ["a timer, asked for an insight", { suggestions: {} }, "suggest", { action: "notify" }],
    [
      "no drafts",
      { suggestions: { policy: "situation-aware", situation: { actions: ["notify"] } } },
      "suggest",
      { action: "draft" },
    ],
    ["a task that is not open", EVERYTHING, "chat", { attempt: "another-1" }],
  ] as const)("with %s, the server refuses", async (_name, assistant, route, more) => {
    const user = await world.seatWith(assistant);
    await expect(user[route](more)).rejects.toMatchObject(forbidden);
    expect(world.model.requests).toEqual([]);
  });

  test("nothing does once time is up", async () => {
    const user = await world.seatWith(EVERYTHING);
    world.services.advance(5 * 60_000);
    await expect(user.chat()).rejects.toMatchObject(forbidden);
  });

  test.each([
    [{}, "idle", ["accepted", "deleted", "total"]],
    [{}, "error", ["accepted", "deleted", "stderr", "stdout", "total"]],
    [
      { goal: true, recentEdits: true, output: true },
      "idle",
      ["accepted", "deleted", "earlier", "goal", "stderr", "stdout", "total"],
    ],
  ])("with context %j, a batch on %s is told %j", async (context, trigger, words) => {
    await (await world.seatWith({ ...EVERYTHING, context })).suggest({ trigger });
    expect(privateWords(prompts())).toEqual(words);
  });

  test.each([false, true])(
    "the statement goes only if set (%s), and tests and solution never",
    async (statement) => {
      const user = await world.seatWith({ ...EVERYTHING, context: { statement } });
      await Promise.all([
        user.chat(),
        user.suggest(),
        user.suggest({ trigger: "error" }),
        user.preview(),
        user.complete(),
      ]);
      const task = (await loadVersion(world.services, user.participant.studyId)).tasks["grade-book"];
      const linesSent = (text: string) =>
        text.split("\n").filter((line) => line.length > 25 && prompts().includes(line));
      expect(world.model.requests).toHaveLength(5);
      expect(linesSent(task.statement).length > 0).toBe(statement);
      expect(linesSent(task.tests + task.solution)).toEqual([]);
    },
  );
});

test("the browser is sent no key, prompt, endpoint or provider's error", async () => {
  const secret = "Secret wording";
  const names = ["chat", "guide", "suggest", "debug", "preview", "autocomplete"];
  const user = await world.seatWith({
    ...EVERYTHING,
    model: { name: "secret-model" },
    prompts: Object.fromEntries(names.map((name) => [name, secret])),
  });
  const useAll = () => Promise.all([user.chat(), user.suggest(), user.preview(), user.complete()]);
  await useAll();
  world.model.script({ status: 400, error: { message: `${secret} ${KEY} secret-model` }, times: 4 });
  await useAll();
  await user.client.json("/api/session/streams", { method: "POST" });
  const received = await user.received();
  expect(world.model.requests.filter(({ prompt }) => prompt.includes(secret))).toHaveLength(8);
  expect(received).toContain(MOCK.completion);
  expect(received).toContain("rejected");
  for (const text of [secret, KEY, "secret-model", world.model.url]) expect(received).not.toContain(text);
});

describe("the record", () => {
  test("a call keeps its exact messages, raw reply, reported model, tokens and latency", async () => {
    const user = await world.seatWith({ ...EVERYTHING, model: { name: "asked-for" } });
    const raw = "<think>\0 hm</think>\n1. **Fix:** Round it\n- Why.";
    const usage = { prompt_tokens: 321, completion_tokens: 45 };
    world.model.script({ body: { model: "answered-by", usage, choices: [{ message: { content: raw } }] } });
    expect(await user.suggest({ code: "s = '\0 \ud83d'" })).toMatchObject({
      suggestions: [{ id: "r1-1", title: "Round it" }],
    });
    expect(prompts()).toContain("s = '\0 \ufffd'");
    expect(await user.call()).toMatchObject({
      attemptId: user.participant.attemptId,
      purpose: "suggest",
      messages: world.model.requests[0].body.messages,
      reply: raw,
      model: "asked-for",
      reported: "answered-by",
      promptTokens: 321,
      completionTokens: 45,
      latencyMs: expect.any(Number),
      outcome: "ok",
      rehearsal: false,
    });
  });

  test("a chat hides the model's reasoning from the participant and keeps it on record", async () => {
    const user = await world.seatWith(EVERYTHING);
    world.model.script({ text: "<think> The prompt says so. </think>\nUse round." });
    expect(await user.chat()).toEqual({ outcome: "ok", text: "Use round." });
    expect((await user.call()).reply).toContain("The prompt says so.");
  });

  test("each failure is logged with its cause, and the next call works", async () => {
    const user = await world.seatWith(EVERYTHING);
    const headers = { "retry-after": "0" };
    const failures: [string, "chat" | "suggest" | "preview", Script][] = [
      ["rate_limited", "suggest", { status: 429, headers, times: 3 }],
      ["server_error", "preview", { status: 500, headers, times: 3 }],
      ["cut", "chat", { cut: true }],
      ["refused", "chat", { finishReason: "content_filter" }],
      ["too_long", "suggest", { status: 400, error: { code: "context_length_exceeded" } }],
      ["token_limit", "preview", { finishReason: "length" }],
      ["empty", "suggest", { text: "" }],
      ["unparsed", "suggest", { text: "I would rather not." }],
    ];
    for (const [outcome, route, script] of failures) {
      world.model.script(script);
      expect(await user[route]({ reference: outcome })).toMatchObject({ outcome });
      expect(await user.call(outcome)).toMatchObject({ outcome, tries: script.times ?? 1 });
    }
    expect(await user.preview()).toEqual({ outcome: "ok", code: `${CODE}${MOCK.mergedLine}\n` });
    const logged = await readEvents(world.services.db, {
      participantId: user.participant.id,
      type: "model_called",
    });
    expect(logged).toMatchObject([...failures.map(([outcome]) => ({ outcome })), { outcome: "ok" }]);
  });

  test("an analyst sees who got a degraded condition", async () => {
    const study = await world.studyWith({ ...EVERYTHING, model: { timeoutSeconds: 0.1 } });
    const user = await world.seat(study);
    world.model.script({ hold: "start" });
    expect(await user.suggest()).toEqual({ outcome: "timeout" });
    await world.seat(study);
    const { table } = await download(world.services, study);
    const participant_id = user.participant.id;
    expect(table("model_calls")).toMatchObject([
      { participant_id, condition: "only", outcome: "timeout", degraded: "true" },
    ]);
    expect(table("attempts").filter((row) => Number(row.degraded_calls) > 0)).toMatchObject([
      { participant_id, position: "1" },
    ]);
  });

  test("a participant who hangs up ends the call, which is logged as cancelled", async () => {
    const user = await world.seatWith(EVERYTHING);
    const { received } = world.model.script({ hold: "middle" });
    const leaving = new AbortController();
    const chat = await user.chat({}, { signal: leaving.signal, onText: () => leaving.abort() });
    const request = await received;
    expect(chat.outcome).toBe("cancelled");
    expect(await user.call()).toMatchObject({ outcome: "cancelled", reply: chat.text });
    await vi.waitFor(() => expect(request.aborted).toBe(true), 10_000);
  });

  test("a participant erased during a call leaves no record of it", async () => {
    const user = await world.seatWith(EVERYTHING);
    const { received, release } = world.model.script({ hold: "start" });
    const batch = user.suggest();
    await received;
    expect(await user.call()).toMatchObject({ outcome: "pending" });
    await world.services.db.participant.delete({ where: { id: user.participant.id } });
    release();
    await batch;
    expect(await user.calls()).toEqual([]);
  });
});

describe("batches", () => {
  test("a batch has the condition's count, and a debugging batch two at most", async () => {
    const user = await world.seatWith({ suggestions: { count: 5, guidingPrompt: false } });
    expect(await user.suggest()).toHaveProperty("suggestions.length", 5);
    expect(world.model.requests[0].body.messages).toMatchObject([
      { role: "user", content: expect.stringContaining("Give 5") },
    ]);
    world.model.script({ text: "1. A\n2. B\n3. C" });
    expect(await user.suggest({ trigger: "error" })).toHaveProperty("suggestions.length", 2);
  });

  test("structured output is asked for only where it is set", async () => {
    await (await world.seatWith({ suggestions: {} })).suggest();
    await (await world.seatWith({ suggestions: {}, model: { structuredOutput: true } })).suggest();
    expect(world.model.requests.map(({ body }) => body.response_format)).toMatchObject([
      undefined,
      { type: "json_schema", json_schema: { strict: true, schema: { required: ["suggestions"] } } },
    ]);
  });

  test("an insight can cite only what the model was shown", async () => {
    const user = await world.seatWith({ suggestions: { policy: "situation-aware" } });
    const evidence = [{ source: "traceback", quote: "private_stdout" }];
    world.model.script({
      text: JSON.stringify({ insight: { title: "Look", explanation: "", evidence } }),
      times: 2,
    });
    const cleanRun = { outcome: "ok", output: [{ channel: "stdout", text: "private_stdout" }], error: null };
    expect(await user.suggest({ action: "notify" })).toMatchObject({
      suggestions: [{ evidence }],
      ungrounded: [],
    });
    expect(await user.suggest({ action: "notify", run: cleanRun })).toMatchObject({
      suggestions: [],
      ungrounded: [{ title: "Look" }],
    });
  });
});

describe("caps", () => {
  const count = (replies: { outcome: string }[], outcome: string) =>
    replies.filter((reply) => reply.outcome === outcome).length;
  const spent = (study: string) => world.services.db.study.findUniqueOrThrow({ where: { id: study } });

  async function rush(limits: object, assistant: object = EVERYTHING) {
    const study = await world.studyWith(assistant, { limits });
    const users = [await world.seat(study), await world.seat(study), await world.seat(study)];
    const replies = await Promise.all(
      users.map((user) => Promise.all(Array.from({ length: 8 }, () => user.suggest()))),
    );
    return { study, users, replies };
  }

  test("simultaneous calls cannot pass a participant's cap", async () => {
    const { users, replies } = await rush({ callsPerParticipant: 3 });
    expect(replies.map((own) => [count(own, "ok"), count(own, "capped")])).toEqual(Array(3).fill([3, 5]));
    expect(world.model.requests).toHaveLength(9);
    expect(count(await users[0].calls(), "capped")).toBe(5);
  });

  test("nor the study's, and raising it helps those already in", async () => {
    const { study, users, replies } = await rush({ callsPerStudy: 7 });
    expect([count(replies.flat(), "ok"), world.model.requests.length]).toEqual([7, 7]);
    const own = await world.services.db.participant.aggregate({
      where: { studyId: study },
      _sum: { modelCalls: true },
    });
    expect([own._sum.modelCalls, (await spent(study)).modelCalls]).toEqual([7, 7]);
    const { yaml, taskFiles } = await loadVersion(world.services, study);
    await saveVersion(world.services, {
      yaml: yaml.replace("callsPerStudy: 7", "callsPerStudy: 8"),
      tasks: taskFiles,
    });
    expect([await users[0].suggest(), await users[0].suggest()]).toMatchObject([
      { outcome: "ok" },
      { outcome: "capped" },
    ]);
  });

  test.each([
    ["tokensPerParticipant", 6],
    ["tokensPerStudy", 2],
  ])("%s holds for calls that are all under way at once", async (cap, allowed) => {
    const usage = { prompt_tokens: 400, completion_tokens: 4000 };
    world.model.script({
      body: { usage, choices: [{ message: { content: "1. A" }, finish_reason: "stop" }] },
      times: 24,
    });
    const { study, replies } = await rush({ [cap]: 10_000 }, { ...EVERYTHING, model: { maxTokens: 4000 } });
    expect(count(replies.flat(), "ok")).toBe(allowed);
    expect(Number((await spent(study)).modelTokens)).toBe(allowed * 4400);
  });

  test("a refused call costs no tokens, and one that the provider did not count is estimated", async () => {
    const user = await world.seatWith(EVERYTHING);
    world.model.script({ status: 400 });
    await user.suggest();
    expect((await spent(user.participant.studyId)).modelTokens).toBe(0n);
    world.model.script({ cut: true });
    await user.suggest();
    expect((await spent(user.participant.studyId)).modelTokens).toBeGreaterThan(200n);
  });
});

describe("with no model connected", () => {
  test("the rehearsal model answers, marked as such and at no cost to the study", async () => {
    world.services.env = {};
    const user = await world.seatWith(EVERYTHING);
    expect(await user.suggest()).toHaveProperty("suggestions.length", 3);
    expect(await user.call()).toMatchObject({ rehearsal: true, reported: "rehearsal" });
    expect(await user.client.json("/api/session")).toMatchObject({ rehearsal: true });
    const study = await world.services.db.study.findUnique({ where: { id: user.participant.studyId } });
    expect(study).toMatchObject({ modelCalls: 0 });
  });

  test("a live participant gets a logged failure instead", async () => {
    const user = await world.seatWith(EVERYTHING);
    await world.services.db.participant.update({
      where: { id: user.participant.id },
      data: { mode: "live" },
    });
    world.services.env = {};
    expect(await user.chat()).toEqual({ outcome: "not_configured", text: "" });
    expect(await user.call()).toMatchObject({ outcome: "not_configured", rehearsal: false });
  });
});
