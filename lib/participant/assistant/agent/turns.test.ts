import { describe, expect, test } from "vitest";
import { editedFiles } from "@/lib/definitions/files/edited-files";
import { finishedStates } from "@/lib/participant/grading/finished-states";
import { cardsIn } from "../pane/cards";
import { openAgent } from "./agent.fixture";

const FILES = { "main.py": "a = 1\nb = 2\n\n\nc = 3\n", "util.py": "d = 4\n" };

async function asked(agent: object) {
  const user = openAgent(FILES, agent);
  await user.send("Fix it.");
  return user;
}
const outcomes = (user) => user.events("chat_replied").map(({ outcome }) => outcome);

describe("approval", () => {
  test("of each edit holds the agent until the participant decides", async () => {
    const user = await asked({ approval: "each" });
    await user.edit("main.py", "a = 1", "a = 10");
    expect([user.workspace.files, user.isAsked()]).toEqual([FILES, false]);
    await user.decide("reject");
    expect(user.told()).toContain("rejected");
    await user.edit("util.py", "4", "40");
    await user.decide("accept");
    expect(user.workspace.files).toEqual({ ...FILES, "util.py": "d = 40\n" });
    expect(user.workspace.path).toBe("main.py");
  });

  test("at the end lets it work on a copy, and each change is then taken or left alone", async () => {
    const user = await asked({ approval: "end" });
    await user.edit("main.py", "a = 1", "a = 10");
    await user.edit("main.py", "c = 3", "c = 30");
    await user.edit("new.py", "", "e = 5\n");
    user.type("main.py", "b = 2", "2");
    await user.call("read", { path: "main.py" });
    expect(user.told()).toContain("a = 10\nb = 22\n\n\nc = 30");
    await user.reply({ text: "Done." });
    expect(user.workspace.code).toBe("a = 1\nb = 22\n\n\nc = 3\n");
    for (const decision of ["reject", "accept", "accept"] as const) await user.decide(decision);
    expect(user.workspace.files).toEqual({
      ...FILES,
      "main.py": "a = 1\nb = 22\n\n\nc = 30\n",
      "new.py": "e = 5\n",
    });
  });

  test("of a plan comes before any edit, and a message asks for another plan", async () => {
    const user = await asked({ approval: "none", plan: true });
    await user.edit("main.py", "a = 1", "a = 10");
    expect(user.told()).toContain('There is no tool "edit"');
    await user.reply({ text: "1. Change a." });
    await user.send("Change b instead.");
    expect(user.asked.at(-1).phase).toBe("plan");
    await user.reply({ text: "1. Change b." });
    await user.act(user.actions.approvePlan);
    await user.edit("main.py", "b = 2", "b = 20");
    expect(user.workspace.code).toBe("a = 1\nb = 20\n\n\nc = 3\n");
  });
});

describe("the participant's edit wins", () => {
  test("over a change that waits, and over an edit made from an older reading", async () => {
    const user = await asked({ approval: "each" });
    await user.call("read", { path: "main.py" });
    await user.edit("main.py", "a = 1", "a = 10");
    user.type("main.py", "a = ", "-");
    await user.decide("accept");
    expect(user.told()).toContain("their version stays");
    user.type("main.py", "b = ", "-");
    await user.edit("main.py", "b = 2", "b = 20");
    expect(user.told()).toContain("their version stays");
    expect(user.workspace.code).toBe("a = -1\nb = -2\n\n\nc = 3\n");
    expect(user.derive().measures.agent_conflicts).toBe(2);
  });

  test("over an edit whose passage is still there, in a line that they have changed", async () => {
    const user = await asked({ approval: "none" });
    user.type("main.py", "c = 3", " * 2");
    await user.edit("main.py", "a = 1", "a = 10");
    await user.edit("main.py", "c = 3", "c = 30");
    expect(user.told()).toContain("their version stays");
    expect(user.workspace.code).toBe("a = 10\nb = 2\n\n\nc = 3 * 2\n");
  });

  test("over an undo, which takes back the rest of the turn", async () => {
    const user = await asked({ approval: "none" });
    await user.edit("main.py", "a = 1", "a = 10");
    await user.edit("main.py", "c = 3", "c = 30");
    await user.edit("new.py", "", "e = 5\n");
    await user.reply({ text: "Done." });
    user.type("main.py", "c = 30", "0");
    user.actions.agent.undo(user.events("agent_started")[0].turn);
    expect(user.workspace.files).toEqual({ ...FILES, "main.py": "a = 1\nb = 2\n\n\nc = 300\n" });
    expect(user.events("agent_undone")[0].kept).toHaveLength(1);
  });
});

test("a change follows its file to a new name", async () => {
  const user = await asked({});
  await user.edit("util.py", "4", "40");
  user.workspace.record({ type: "file_renamed", from: "util.py", path: "tools.py" });
  await user.decide("accept");
  expect(user.workspace.files["tools.py"]).toBe("d = 40\n");
});

test("a half-typed line stays unfinished through the agent's edits, which the finished state keeps", async () => {
  const user = await asked({ approval: "none" });
  user.type("main.py", "c = 3", " +");
  await user.edit("main.py", "a = 1", "a = 1\nz = 0");
  user.type("main.py", "c = 3 +", " b");
  await user.edit("util.py", "4", "40");
  const [path, log] = [...editedFiles(user.log())].at(-1);
  expect([path, [...finishedStates(log)].at(-1)]).toEqual(["main.py", "a = 1\nz = 0\nb = 2\n\n\nc = 3\n"]);
});

test("time with no page open is neither waiting nor part of the turn", () => {
  const events = [
    { type: "agent_started", turn: "t", proactive: false, stream: 1, time: 0 },
    { type: "agent_said", turn: "t", text: "Hm.", stream: 1, time: 10_000 },
    { type: "chat_replied", message: "t", text: "", outcome: "interrupted", stream: 2, time: 300_000 },
  ].map((event, seq) => ({ ...event, seq, attempt: "a" }));
  const { measures, rows } = openAgent("", {}).derive({ events, closedAt: 400_000 });
  expect([measures.agent_wait_seconds, rows.agent_turns[0].duration_seconds]).toEqual([10, 10]);
});

describe("a turn that is cut short", () => {
  test.each([
    ["cancelled", (user) => user.act(() => user.actions.chat.stop("cancelled"))],
    [
      "interrupted",
      (user) => user.act(() => user.workspace.record({ type: "hand_in_pressed" })).then(() => user.pass(0)),
    ],
    ["server_error", (user) => user.reply({ outcome: "server_error" })],
  ])("and ends %s offers what it had, and applies none of it", async (outcome, end) => {
    const user = await asked({ approval: "end" });
    await user.edit("util.py", "4", "40");
    await end(user);
    expect([outcomes(user), user.workspace.files, user.waiting().length]).toEqual([[outcome], FILES, 1]);
  });

  test("by a reload keeps the change that waited", async () => {
    const user = await asked({ approval: "each" });
    await user.edit("util.py", "4", "40");
    user.reload();
    expect([outcomes(user), user.workspace.files]).toEqual([["interrupted"], FILES]);
    await user.decide("accept");
    expect(user.workspace.files["util.py"]).toBe("d = 40\n");
  });

  test("by Stop ignores a reply that still arrives", async () => {
    const user = await asked({ approval: "none" });
    await user.act(() => user.actions.chat.stop("cancelled"));
    await user.edit("util.py", "4", "40");
    expect([user.workspace.files, user.events("agent_step")]).toEqual([FILES, []]);
  });

  test("by its limits says which, and a wait for approval uses none of its time", async () => {
    const user = await asked({ maxSteps: 2, maxMinutes: 1 });
    await user.edit("util.py", "4", "40");
    await user.pass(600);
    await user.decide("accept");
    await user.call("list");
    await user.send("Go on.");
    await user.pass(60);
    expect(outcomes(user)).toEqual(["step_limit", "time_limit"]);
  });
});

test.each([
  ["an unknown tool", "submit", {}, 'There is no tool "submit". The tools are: list, read, edit.'],
  ["a tool that the condition lacks", "run", {}, 'There is no tool "run".'],
  ["broken JSON", "read", '{"path": "main.py', "The arguments are not a JSON object."],
  ["a folder that is not there", "list", { path: "/home" }, "is outside the repository"],
  ["a missing argument", "edit", { path: "main.py", old: "a" }, '"new" must be a string.'],
  ["a path outside", "edit", { path: "../x.py", old: "", new: "x" }, "A new file cannot have that path."],
  ["a passage that occurs twice", "edit", { path: "main.py", old: " = ", new: "=" }, "more than once"],
])("%s goes back to the model as an error", async (_name, tool, input, message) => {
  const user = await asked({ approval: "none", tools: ["list", "read", "edit"] });
  await user.call(tool, input);
  expect(user.told()).toContain(message);
  expect([user.events("agent_step")[0].outcome, user.workspace.files]).toEqual(["invalid", FILES]);
});

test("so does a loop", async () => {
  const user = await asked({});
  for (let times = 0; times < 3; times++) await user.call("list");
  expect(user.events("agent_step").map(({ outcome }) => outcome)).toEqual(["ok", "ok", "invalid"]);
});

test("the measures count each second and each character once", async () => {
  const user = await asked({ approval: "each" });
  await user.pass(10);
  user.type("util.py", "d = 4", "4");
  await user.pass(8);
  await user.edit("main.py", "a = 1", "a = 1000");
  await user.pass(7);
  await user.decide("accept");
  await user.edit("main.py", "b = 2", "b = 2 + 2");
  await user.pass(2);
  await user.decide("accept");
  await user.edit("main.py", "c = 3", "c = 0");
  await user.pass(1);
  await user.send("Leave c alone.");
  await user.pass(4);
  await user.reply({ text: "Done." });
  await user.pass(100);
  user.workspace.open("main.py");
  user.workspace.edit("typed", ["a = 1".length, 1, ""]);
  expect(user.derive().measures).toMatchObject({
    agent_turns: 1,
    agent_steps: 3,
    agent_changes_accepted: 2,
    agent_changes_rejected: 1,
    agent_changes_rewritten: 1,
    agent_interruptions: 1,
    agent_alongside_seconds: 5,
    agent_wait_seconds: 10 + 3 + 4,
    agent_review_seconds: 7 + 2 + 1,
    chars_agent: "00 + 2".length,
    chars_assistant: "00 + 2".length,
    chars_typed: 1,
    runs: 0,
    log_intact: true,
  });
});

describe("a proactive agent", () => {
  const finding = (quote: string) => ({
    insight: {
      outcome: "ok",
      ungrounded: [],
      suggestions: [
        {
          id: "s",
          type: "Bug",
          title: "a is small",
          explanation: "",
          code: null,
          evidence: [{ source: "code", path: "main.py", quote }],
        },
      ],
    },
  });
  async function investigating() {
    const user = openAgent(FILES, { initiative: "proactive" }, { suggestions: { idleSeconds: 5 } });
    await user.pass(5);
    await user.edit("main.py", "a = 1", "a = 10");
    return user;
  }
  const cards = (user) => cardsIn(user.store.getState().pane.rows).map(({ suggestion }) => suggestion);

  test("works on a copy through the participant's typing, and offers its draft at the next pause", async () => {
    const user = await investigating();
    user.type("main.py", "c = 3", "3");
    await user.reply(finding("a = 1"));
    await user.pass(4.9);
    expect([cards(user), user.store.getState().pane.messages]).toEqual([[], []]);
    await user.pass(0.1);
    expect(cards(user)).toMatchObject([
      { action: "draft", draftFiles: { "main.py": "a = 10\nb = 2\n\n\nc = 3\n" } },
    ]);
    expect(user.workspace.code).toBe("a = 1\nb = 2\n\n\nc = 33\n");
  });

  test("stays silent about a line that the participant has changed meanwhile", async () => {
    const user = await investigating();
    user.type("main.py", "a = ", "-");
    await user.reply(finding("a = 1"));
    await user.pass(5);
    expect(cards(user)).toEqual([]);
    expect(user.events("batch_withheld")).toMatchObject([{ reason: "outdated" }]);
  });

  test("withholds a draft that breaks a visible test", async () => {
    const user = await investigating();
    user.workspace.readOnly = { "test_main.py": "" };
    user.workspace.tryCode = async (files) => ({
      outcome: "ok",
      error: null,
      tests: [{ name: "test_a", outcome: files["main.py"].includes("10") ? "failed" : "passed" }],
    });
    await user.reply(finding("a = 1"));
    await user.pass(5);
    expect(user.events("batch_withheld")).toMatchObject([{ reason: "draft_failed" }]);
  });
});
