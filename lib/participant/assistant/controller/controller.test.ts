import { describe, expect, test } from "vitest";
import { MOCK } from "@/e2e/support/model-replies";
import { LIMITS } from "@/lib/base/shared/limits";
import { useAssistantServer } from "../server/assistant.fixture";
import { openAssistant } from "./controller.fixture";

const world = useAssistantServer();
const TIMING = { idleSeconds: 5, cooldownSeconds: 20, expireSeconds: 60 };
const timed = (more = {}) => openAssistant(world, { suggestions: { ...TIMING, ...more }, preview: true });

describe("suggestions", () => {
  test("come after a pause, and again after the cooldown unless typing overtakes the model", async () => {
    const user = await timed();
    await user.pass(3);
    user.type("# a");
    await user.pass(4.9);
    await user.expectBatches();
    await user.pass(0.1);
    await user.expectBatches("idle shown");
    expect(world.model.requests[0].prompt).toContain("print(averages(book))\n# a");

    await user.pass(19.9);
    await user.expectBatches();
    const held = world.model.script({ text: "1. **Latent bug:** Too late\n- A reason.", hold: "start" });
    await user.pass(0.1);
    const request = await held.received;
    user.type("b");
    await user.expectBatches("idle discarded stale");
    await user.poll(() => request.aborted).toBe(true);
    expect(user.titles()).toEqual([1, 2, 3].map(MOCK.suggestionTitle));
  });

  test("never come in a hidden tab, while untouched cards expire", async () => {
    const user = await timed();
    await user.pass(5);
    await user.expectBatches("idle shown");
    user.workspace.record({ type: "focus_changed", visible: false, focused: false });
    await user.pass(59.9);
    expect(user.titles()).toHaveLength(3);
    await user.pass(0.1);
    expect(user.titles()).toEqual([]);
    expect(user.events("suggestions_removed")).toMatchObject([{ reason: "expired" }]);
    user.workspace.record({ type: "focus_changed", visible: true, focused: true });
    await user.expectBatches();
  });

  test("come at once when a run raises, in place of a request under way", async () => {
    const user = await timed();
    const held = world.model.script({ purpose: "suggest", hold: "start" });
    await user.pass(5);
    await held.received;
    user.fail();
    await user.expectBatches("idle discarded replaced", "error shown");
    expect(user.titles()).toEqual([MOCK.debugTitle]);
    expect(world.model.requests.at(-1).prompt).toContain("ZeroDivisionError");
  });

  test("come once on request, in a cooldown and through typing", async () => {
    const user = await timed();
    await user.pass(5);
    await user.expectBatches("idle shown");
    const held = world.model.script({ hold: "start" });
    user.actions.suggest();
    await user.pass(0);
    await held.received;
    user.type("c");
    user.actions.suggest();
    held.release();
    await user.expectBatches("request shown");
    expect(user.titles()).toHaveLength(3);
  });

  test("that are prefetched wait for their moment, and need no further call", async () => {
    const user = await timed({ prefetch: true, prefetchAfterSeconds: 2 });
    await user.pass(2);
    await user.poll(() => user.events("batch_arrived")).toHaveLength(1);
    expect(user.titles()).toEqual([]);
    user.type("#");
    await user.expectBatches("idle discarded stale");
    await user.pass(2);
    await user.poll(() => user.events("batch_arrived")).toHaveLength(2);
    await user.pass(3);
    await user.expectBatches("idle shown");
    expect(world.model.requests).toHaveLength(2);
    expect(user.events("batch_requested")[1].showAt).toBe(user.events("edits")[0].time + 5000);
  });

  test("come twice as often with More, and only on request while paused", async () => {
    const user = await timed({ participantControl: { pause: true, frequency: true } });
    await user.pass(5);
    await user.expectBatches("idle shown");
    user.actions.setFrequency("more");
    await user.pass(10);
    await user.expectBatches("idle shown");
    user.actions.pause(true);
    await user.pass(30);
    user.fail();
    user.actions.suggest();
    await user.expectBatches("request shown");
    user.actions.pause(false);
    await user.pass(10);
    await user.expectBatches("idle shown");
  });
});

test("a message stays in its box while it is blank or too long, or a reply is under way", async () => {
  const user = await openAssistant(world, {});
  const longest = "x".repeat(LIMITS.messageCharacters);
  const leftInBox = [" \n", `${longest}x`, longest, "And then?"].map((text) => {
    user.actions.type("message", text);
    user.actions.sendMessage();
    return user.store.getState().drafts.message;
  });
  expect(leftInBox).toEqual([" \n", `${longest}x`, undefined, "And then?"]);
  await user.poll(() => user.events("chat_replied")).toMatchObject([{ outcome: "ok" }]);
  expect(user.events("chat_sent")).toMatchObject([{ text: longest }]);
});

test("a reload keeps a half-typed message, and closes the calls that it cut off", async () => {
  const user = await timed();
  const reply = world.model.script({ purpose: "chat", text: "First words. ".repeat(40), hold: "middle" });
  const batch = world.model.script({ purpose: "suggest", hold: "start" });
  user.actions.chat.send("Go on");
  user.actions.suggest();
  await user.poll(() => user.store.getState().streamed).toContain("First");
  await Promise.all([reply.received, batch.received]);
  user.actions.type("message", "And th");
  user.reload();
  await user.expectBatches("request discarded interrupted");
  expect(user.pane().messages[1]).toMatchObject({
    text: expect.stringContaining("First"),
    outcome: "interrupted",
  });
  expect(user.store.getState().drafts.message).toBe("And th");
});

test("a preview waits for someone who is typing, and keeps what they typed", async () => {
  const user = await timed();
  const starter = user.workspace.code;
  await user.pass(5);
  await user.expectBatches("idle shown");
  const source = { source: "suggestion", sourceId: user.pane().rows[0].suggestion.id };
  user.actions.previews.open(source);
  user.workspace.edit("typed", [0, 0, "# meanwhile\n"]);
  await user.poll(() => user.pane().preview).toMatchObject({ ready: true, code: null });
  user.actions.previews.open(source);
  user.actions.previews.accept();
  expect(user.workspace.code).toBe(`# meanwhile\n${starter}${MOCK.mergedLine}\n`);
});

test("a completion is offered after a pause, and logged as accepted or rejected", async () => {
  const user = await openAssistant(world, { autocomplete: { idleSeconds: 1 } });
  const offer = async (text) => {
    user.type(text);
    await user.pass(1);
    await user.poll(() => user.workspace.ghost?.text).toBe(MOCK.completion);
  };
  await offer("a = ");
  user.workspace.acceptGhost();
  await offer("\nb = ");
  user.type("1");
  expect(user.workspace.code).toContain(`a = ${MOCK.completion}\nb = 1`);
  expect(user.events("completion_accepted", "completion_rejected").map(({ type }) => type)).toEqual([
    "completion_accepted",
    "completion_rejected",
  ]);
});
