// The agent's route, each protocol and scripted replies, between a real database and stand-ins.
import { describe, expect, test } from "vitest";
import { shopStudy } from "@/lib/definitions/study/server/study.fixture";
import { shopFiles } from "@/lib/definitions/tasks/project.fixture";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { download } from "@/lib/research/export/server/export.fixture";
import { KEY, useAssistantServer } from "./assistant.fixture";

const world = useAssistantServer();
const READ = { id: "call_a", name: "read", arguments: '{"path":"main.py"}' };
const STEPS = [
  { role: "assistant", content: "", calls: [READ], reasoning: [{ id: "rs_0", encrypted: "earlier" }] },
  { role: "tool", callId: READ.id, content: "x = 1" },
];
const modelFor = (api: string) => ({
  api,
  ...(api === "ag-ui" && { endpoint: "lab" }),
  ...(api === "responses" && { reasoningEffort: "low" }),
});

function seatWith(api: string, more = {}, changes = {}) {
  const lab = {
    INTERJECT_ENDPOINT_LAB_URL: new URL("/ag-ui", world.model.url).href,
    INTERJECT_ENDPOINT_LAB_KEY: KEY,
  };
  Object.assign(world.services.env, lab);
  return world.seatWith({ model: modelFor(api), agent: {}, ...more }, changes);
}

describe.each([
  {
    api: "chat-completions",
    history: ({ messages }) => messages.slice(-2),
    expected: [
      {
        role: "assistant",
        tool_calls: [
          { id: READ.id, type: "function", function: { name: "read", arguments: READ.arguments } },
        ],
      },
      { role: "tool", tool_call_id: READ.id, content: "x = 1" },
    ],
  },
  {
    api: "responses",
    history: ({ input }) => input.slice(-3),
    expected: [
      { type: "reasoning", id: "rs_0", encrypted_content: "earlier" },
      { type: "function_call", call_id: READ.id, name: "read", arguments: READ.arguments },
      { type: "function_call_output", call_id: READ.id, output: "x = 1" },
    ],
  },
  {
    api: "ag-ui",
    history: ({ messages }) => messages.slice(-2),
    expected: [
      {
        role: "assistant",
        toolCalls: [{ id: READ.id, function: { name: "read", arguments: READ.arguments } }],
      },
      { role: "tool", toolCallId: READ.id, content: "x = 1" },
    ],
  },
])("through $api", ({ api, history, expected }) => {
  test("a step sends the tools and the turn so far, and brings back text and calls", async () => {
    const user = await seatWith(api, { agent: { tools: ["read", "run"] } });
    world.model.script({
      text: "Two things.",
      calls: [
        ["read", { path: "a.py" }],
        ["run", "{"],
      ],
    });
    const { text, end } = await user.agent({ steps: STEPS });
    expect(text).toBe("Two things.");
    expect(end).toMatchObject({
      outcome: "ok",
      calls: [
        { name: "read", arguments: '{"path":"a.py"}' },
        { name: "run", arguments: "{" },
      ],
      reasoning: api === "responses" ? [{ id: "rs_1", encrypted: "sealed" }] : [],
    });
    const [{ body, headers }] = world.model.requests;
    expect(headers.authorization).toBe(`Bearer ${KEY}`);
    expect(body.tools.map((tool) => (tool.function ?? tool).name)).toEqual(["read", "run"]);
    expect(history(body)).toMatchObject(expected);
    expect(await user.call()).toMatchObject({
      purpose: "agent",
      reply: 'Two things.\nread({"path":"a.py"})\nrun({)',
    });
  });

  test.each([
    [{ cut: true, text: "One two three four five six seven eight", calls: [["list", {}]] }, "cut"],
    [{ status: 401 }, "unauthorised"],
  ])("a failed step (%j) brings back no call", async (script, outcome) => {
    const user = await seatWith(api);
    world.model.script({ ...script, times: 3 });
    expect((await user.agent()).end).toEqual({ type: "end", outcome });
  });

  test("the same endpoint answers chat and makes suggestions", async () => {
    const user = await seatWith(api, { agent: undefined, suggestions: { count: 2 } });
    expect(await user.chat()).toMatchObject({
      outcome: "ok",
      text: expect.stringContaining("comprehension"),
    });
    expect((await user.suggest()).suggestions).toHaveLength(2);
  });
});

test("a lab's assistant gets one thread for an attempt, the allowed context, and nothing that names the participant", async () => {
  const user = await seatWith("ag-ui", { chat: { seesCode: true } });
  const other = await seatWith("ag-ui");
  for (const asker of [user, user, other]) await asker.agent();
  const [first, second, third] = world.model.requests.map(({ body }) => body);
  expect([second.threadId, third.threadId].map((thread) => thread === first.threadId)).toEqual([true, false]);
  expect(first.context).toContainEqual({
    description: "code",
    value: expect.stringContaining("private_total"),
  });
  expect(JSON.stringify(third)).not.toContain("private_");
  expect(JSON.stringify(world.model.requests)).not.toContain(user.participant.id);
});

test.each([
  ["no agent", { agent: undefined }, {}],
  [
    "an investigation by an agent that waits to be asked",
    { suggestions: {} },
    { phase: "investigate", trigger: "idle" },
  ],
  ["a step past the limit", { agent: { maxSteps: 1 } }, { steps: STEPS }],
])("the server refuses %s", async (_name, assistant, request) => {
  const user = await seatWith("chat-completions", assistant);
  await expect(user.agent(request)).rejects.toMatchObject({ code: "forbidden" });
  expect(world.model.requests).toEqual([]);
});

test("each step counts against the caps, and has its cost", async () => {
  const model = { prices: { input: 2, output: 10 } };
  const user = await seatWith("chat-completions", { model }, { "limits.callsPerParticipant": 2 });
  world.model.script({ calls: [["list", {}]], times: 3 });
  const ends = [];
  for (let step = 0; step < 3; step++) ends.push((await user.agent()).end.outcome);
  expect(ends).toEqual(["ok", "ok", "capped"]);
  const [attempt] = (await download(world.services, user.participant.studyId)).table("attempts");
  expect(attempt).toMatchObject({ model_tokens: "2200", model_cost: "0.006" });
});

test("scripted replies are the same for everyone, call no model, and stay on the server until they are due", async () => {
  const replies = `chat: [First., Second.]
suggestions: [{ title: Planted, code: "total = 0" }, { title: Later }]
autocomplete: [{ after: "sum(prices)", text: " + 1" }]`;
  const assistant = {
    scripted: ["chat", "suggestions", "autocomplete"],
    suggestions: { count: 1 },
    autocomplete: {},
  };
  const files = await shopStudy(
    { conditions: { only: { assistant } } },
    { shop: shopFiles({}, { "replies.yaml": replies }) },
  );
  const { study } = await saveVersion(world.services, { ...files, firstStatus: "pilot" });
  for (const user of [await world.seat(study), await world.seat(study)]) {
    await user.client.json("/api/session");
    await user.client.json(`/api/session/attempts/${user.participant.attemptId}/files`);
    expect(await user.chat()).toEqual({ outcome: "ok", text: "First." });
    expect(await user.complete()).toEqual({ outcome: "ok", text: " + 1" });
    expect((await user.suggest()).suggestions).toMatchObject([{ title: "Planted", code: "total = 0" }]);
    expect(await user.received()).not.toMatch(/Second\.|Later/);
    const next = await user.suggest({ deleted: [{ type: "Suggestion", title: "Planted" }] });
    expect(next.suggestions).toMatchObject([{ title: "Later" }]);
  }
  expect(world.model.requests).toEqual([]);
});
