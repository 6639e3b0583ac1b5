import { expect, test } from "vitest";
import { card, OPENED_AT, ScriptedPage } from "@/lib/research/authorship/page.fixture";
import { TABLES } from "../tables";
import { deriveAttempt } from "./derive-attempt";
import { awaySwitches, findGaps, pauseSwitches, secondsOn } from "./log-checks";

const STARTER = "x = 0\n";
const open = () => new ScriptedPage().open(STARTER);

function derive({ events }, openedAt = OPENED_AT) {
  const owner = { participant_id: "p", attempt_id: "a", condition: "c", mode: "live", excluded: false };
  const period = { number: 2, openedAt: OPENED_AT - 60_000 };
  const derived = deriveAttempt({
    owner,
    period,
    openedAt,
    events,
    starter: STARTER,
    handedIn: null,
    closedAt: null,
  });
  for (const [name, rows] of Object.entries(derived.rows)) {
    for (const row of rows) TABLES[name].row.strict().parse(row);
  }
  return derived;
}

test("keystrokes, pastes of each kind and runs are counted", () => {
  const page = open().type("abc").edit("typed", [0, 1, ""]).append("paste", "pp").append("own_paste", "abc");
  page.copy("m", "hh", "message").append("assistant_paste", "hh");
  page.run("r1", "fine").run("r2", "", { type: "NameError", message: "abc", line: 2 });
  page.log({ type: "run_started", run: "r3", cause: "submit" });
  const { measures, rows } = derive(page);
  expect(measures).toMatchObject({ keystrokes: 4, pastes: 3, runs: 2, run_errors: 1, copies_from_chat: 1 });
  expect(measures).toMatchObject({ chars_starter: 5, chars_typed: 6, chars_pasted: 2, chars_assistant: 2 });
  expect(rows.runs.map(({ cause, outcome, error_type }) => [cause, outcome, error_type])).toEqual([
    ["run", "ok", null],
    ["run", "error", "NameError"],
    ["submit", null, null],
  ]);
});

test("each card's fate is followed to the final code", () => {
  const page = open().show("b1", card("kept"), card("erased"), card("deleted"), card("ignored"));
  page.log(
    { type: "suggestion_expanded", suggestion: "kept" },
    { type: "suggestion_collapsed", suggestion: "kept" },
  );
  page.copy("kept", "kept = 1").append("assistant_paste", "kept = 1");
  page
    .copy("erased", "gone")
    .append("assistant_paste", "gone")
    .edit("typed", [page.code.length - 4, 4, ""]);
  page.log({ type: "suggestion_deleted", suggestion: "deleted" });
  page.log({ type: "suggestions_removed", suggestions: ["ignored"], reason: "expired" });
  const { rows, measures } = derive(page);
  expect(rows.suggestions).toMatchObject([
    { expanded: true, used: true, in_final_code: true, chars_in_final_code: 8, removed: null },
    { expanded: false, used: true, in_final_code: false },
    { used: false, removed: "deleted" },
    { used: false, removed: "expired" },
  ]);
  expect(measures).toMatchObject({
    batches_shown: 1,
    suggestions_shown: 4,
    expands: 1,
    copies: 2,
    deletes: 1,
  });
});

test("a batch's timing runs from the last keystroke to the next, inside a pack too", () => {
  const page = open().type("ab").wait(5000).show("b1", card("s1")).wait(700).type("cd").wait(300);
  page.log({ type: "suggestion_expanded", suggestion: "s1" }).wait(2000).show("b2", card("s2"));
  expect(derive(page).rows.batches).toMatchObject([
    {
      idle_ms: 5000,
      latency_ms: 1000,
      interval_ms: null,
      next_keystroke_ms: 800,
      next_interaction_ms: 1200,
      next_action_ms: 800,
    },
    { idle_ms: 2300, interval_ms: 3200, next_action_ms: null },
  ]);
});

test("batches that were never shown have rows, with the reason", () => {
  const page = open();
  for (const batch of ["b1", "b2", "b3", "b4"]) page.log({ type: "batch_requested", batch, trigger: "idle" });
  page.log(
    { type: "batch_discarded", batch: "b1", reason: "stale" },
    { type: "batch_withheld", batch: "b2", reason: "shadow", suggestions: [card("s1")] },
    { type: "batch_failed", batch: "b3", cause: "timeout" },
  );
  const { rows, measures } = derive(page);
  expect(rows.batches.map(({ outcome, reason }) => `${outcome} ${reason}`)).toEqual([
    "discarded stale",
    "withheld shadow",
    "failed timeout",
    "pending null",
  ]);
  expect(rows.suggestions).toMatchObject([{ shown: false, shown_at: null, withheld_reason: "shadow" }]);
  expect(measures).toMatchObject({ batches_shown: 0, suggestions_shown: 0 });
});

test("decisions, silence included, lead to insights with their evidence, drafts and answers", () => {
  const evidence = [{ source: "code", startLine: 1, quote: "x = 0" }];
  const weighed = { type: "decision", trigger: "idle", benefit: 0.5, cost: 0.3, reasons: ["a long pause"] };
  const draft = `${STARTER}y = 1\n`;
  const page = open().log({ ...weighed, action: "silence" }, { ...weighed, action: "question", batch: "b1" });
  page.show("b1", card("q", { action: "question", evidence }));
  page.log(
    { type: "evidence_opened", suggestion: "q", index: 0 },
    { type: "question_answered", suggestion: "q", text: "Yes" },
  );
  page.show("b2", card("d", { action: "draft", draft }));
  page.log({ type: "preview_requested", preview: "v", source: "suggestion", sourceId: "d" });
  page.log({ type: "preview_shown", preview: "v", code: draft }).append("preview", "y = 1\n");
  page.log({ type: "preview_closed", preview: "v", outcome: "accepted", edited: false });
  const { rows } = derive(page);
  expect(rows.decisions).toMatchObject([
    { action: "silence", batch_id: null, reasons: '["a long pause"]', benefit: 0.5, cost: 0.3 },
    { action: "question", batch_id: "b1" },
  ]);
  expect(rows.suggestions).toMatchObject([
    { action: "question", answered: true, used: true, evidence: JSON.stringify(evidence) },
    { action: "draft", draft, previewed: true, preview_accepted: true, chars_in_final_code: 6 },
  ]);
  expect(rows.interactions).toMatchObject([
    { kind: "evidence", seconds: 1, period_seconds: 61 },
    { kind: "answer", detail: "Yes" },
    { kind: "preview", target_id: "d" },
    { kind: "preview_accept", target_id: "d" },
  ]);
});

test("completions are taken, turned down or left showing", () => {
  const offer = (completion) => ({ type: "completion_shown", completion, offset: 6, text: "y = 1" });
  const page = open().log(offer("c1")).wait(400).log({ type: "completion_accepted", completion: "c1" });
  page
    .append("autocomplete", "y = 1")
    .log(offer("c2"), { type: "completion_rejected", completion: "c2" }, offer("c3"));
  const { rows, measures } = derive(page);
  expect(rows.completions).toMatchObject([
    { outcome: "accepted", shown_ms: 400, chars_in_final_code: 5 },
    { outcome: "rejected", chars_in_final_code: 0 },
    { outcome: null, shown_ms: null },
  ]);
  expect(measures).toMatchObject({ completions_shown: 3, completions_accepted: 1, completions_rejected: 1 });
});

test("pauses and time away are measured within the attempt", () => {
  const page = open().log({ type: "suggestions_paused", paused: true }).wait(4000);
  page
    .log({ type: "suggestions_paused", paused: false }, { type: "frequency_set", frequency: "less" })
    .wait(1000);
  page.log(
    { type: "suggestions_paused", paused: true },
    { type: "focus_changed", visible: true, focused: false },
  );
  expect(derive(page).measures).toMatchObject({ pauses: 2, frequency_changes: 1 });
  const within = (switches) => secondsOn(switches, OPENED_AT + 1000, OPENED_AT + 7000);
  expect([within(pauseSwitches(page.events)), within(awaySwitches(page.events))]).toEqual([5, 2]);
});

test("a task never opened has no code and no authorship", () => {
  expect(derive({ events: [] }, null)).toMatchObject({
    finalCode: null,
    measures: { keystrokes: 0, chars_starter: null, own_tests: null, log_intact: null },
  });
});

test("events missing from the start of a stream count as much as those from its middle", () => {
  const keys = [
    [0, 0],
    [1, 2],
    [1, 3],
    [1, 7],
    [2, 0],
  ];
  const gaps = findGaps(keys.map(([stream, seq]) => ({ stream, seq, attempt: "a" })));
  expect(gaps.map(({ missing }) => missing)).toEqual([2, 3]);
});
