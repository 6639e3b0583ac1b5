import { beforeAll, expect, test } from "vitest";
import { CODE, EVERYTHING, useAssistantServer } from "./assistant.fixture";
import { PROVIDER_REPLIES } from "./provider-replies.fixture";

const world = useAssistantServer();
const fenced = (code: string) => `\`\`\`python\n${code}\n\`\`\``;
const MERGED = `${CODE}first = 1\nsecond = 2\n`;
const TEXTS = {
  chat: "Do not use a list.\nUse a set.",
  suggest: `1. **Fix:** Do not use a list\n${fenced("seen = set()")}\n2. **Test:** Try no prices\n- It may fail.`,
  preview: fenced(MERGED.trimEnd()),
  autocomplete: "first = 1\nsecond = 2",
};

let study: string;
beforeAll(async () => {
  study = await world.studyWith(EVERYTHING);
});

test.each(PROVIDER_REPLIES)("$name is $outcome in every feature", async ({ outcome, error, respond }) => {
  for (const [purpose, text] of Object.entries(TEXTS)) {
    world.model.script({ ...respond(text, purpose === "chat"), purpose, times: 9 });
  }
  const seat = await world.seat(study);
  const [chat, ...others] = await Promise.all([seat.chat(), seat.suggest(), seat.preview(), seat.complete()]);

  const calls = await seat.calls();
  expect(calls.map((call) => call.outcome)).toEqual(Array(4).fill(outcome));
  if (error) for (const call of calls) expect(call.errorJson).toContain(error);
  if (outcome !== "ok") {
    expect([{ outcome: chat.outcome }, ...others]).toEqual(Array(4).fill({ outcome }));
    return;
  }
  expect(chat).toEqual({ outcome, text: TEXTS.chat });
  expect(others).toMatchObject([
    { suggestions: [{ title: "Do not use a list", code: "seen = set()" }, { title: "Try no prices" }] },
    { code: MERGED },
    { text: TEXTS.autocomplete },
  ]);
});

test("a spent quota is not tried again", async () => {
  world.model.script({ status: 429, error: { type: "insufficient_quota", code: null }, times: 9 });
  await (await world.seat(study)).suggest();
  expect(world.model.requests).toHaveLength(1);
});

test("chat works on a server that refuses stream_options, which is then left out", async () => {
  const seat = await world.seatWith({ model: { name: "strict" } });
  world.model.script({ status: 422, body: { detail: [{ type: "extra_forbidden" }] } });
  expect([(await seat.chat()).outcome, (await seat.chat()).outcome]).toEqual(["ok", "ok"]);
  expect(world.model.requests.map(({ body }) => "stream_options" in body)).toEqual([true, false, false]);
});

test("once a model has reasoned with no opening tag, its reasoning is not sent to the browser", async () => {
  const unmarked = await world.studyWith({ ...EVERYTHING, model: { name: "unmarked" } });
  world.model.script({ text: "The SECRET plan is short.</think>Use round.", times: 2 });
  await (await world.seat(unmarked)).suggest();
  const seat = await world.seat(unmarked);
  expect(await seat.chat()).toEqual({ outcome: "ok", text: "Use round." });
  expect(await seat.received()).not.toContain("SECRET");
});
