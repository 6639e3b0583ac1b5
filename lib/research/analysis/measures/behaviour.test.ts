import { expect, test } from "vitest";
import { attemptsCsv, bundledStudy, csv, NOT_REACHED, reportOn } from "../fixtures/tables";
import { reportBody } from "../html/report-html";

const BATCH = {
  attempt_id: "a1",
  trigger: "idle",
  outcome: "shown",
  reason: null,
  latency_ms: null,
  idle_ms: null,
  interval_ms: null,
};
const CARD = {
  attempt_id: "a1",
  trigger: "idle",
  type: "bug",
  shown: true,
  expanded: false,
  used: false,
  in_final_code: false,
};

/** Rows of attempt a2 must never count. */
const reportWith = (tables) =>
  reportOn(attemptsCsv({ seconds: 1800 }, { participant_id: "p2", excluded: true }), undefined, tables);

test("use is a mean over ended attempts, with an error clustered by participant", () => {
  const { use } = reportOn(
    attemptsCsv(
      { expands: 1, copies: 0 },
      { expands: 3, copies: 1 },
      { participant_id: "p2", expands: 8, copies: 2 },
      { participant_id: "p2", expands: 0, copies: 0, ...NOT_REACHED },
    ),
  );
  // The clusters' residuals sum to −4 and 4: √(32 × 2) / 3.
  expect(use.perTask).toMatchObject([
    { n: 3, counts: { expands: { mean: 4, se: 8 / 3 }, copies: { mean: 1 }, accepts: { mean: null } } },
  ]);
});

test("a timeline joins a period's attempts, and the busiest comes first", () => {
  const interactions = csv({ kind: "expand" }, [
    { attempt_id: "a3", period_seconds: 700 },
    { attempt_id: "a2", period_seconds: 30 },
    { attempt_id: "a2", period_seconds: 35, kind: "copy" },
    { attempt_id: "a2", period_seconds: 40, kind: "run" },
  ]);
  const attempts = attemptsCsv({}, { participant_id: "p2" }, { participant_id: "p2" });
  expect(reportOn(attempts, undefined, { interactions }).timelines.conditions[0].timelines).toMatchObject([
    { participant: "p2", seconds: { expand: [30, 700], copy: [35], accept: [] } },
    { participant: "p1", seconds: { expand: [] } },
  ]);
});

test("the funnel counts batches, then the cards shown, by trigger, type and action", () => {
  const { funnel } = reportWith({
    batches: csv(BATCH, [
      {},
      { outcome: "discarded" },
      { outcome: "withheld" },
      { trigger: "error" },
      { attempt_id: "a2" },
    ]),
    suggestions: csv(CARD, [
      { action: "notify" },
      { type: "Bug", expanded: true, used: true, action: "question" },
      { shown: false, action: "draft" },
      { trigger: "error", type: "tests", expanded: true, used: true, in_final_code: true, action: "draft" },
      { attempt_id: "a2" },
    ]),
  });
  expect(funnel.conditions).toMatchObject([
    {
      batches: { requested: 4, discarded: 1, withheld: 1, failed: 0, shown: 2 },
      suggestions: { shown: 3, expanded: 2, used: 2, inFinalCode: 1 },
      byTrigger: [
        { trigger: "idle", batches: { requested: 3 }, suggestions: { shown: 2, inFinalCode: 0 } },
        { trigger: "error", batches: { requested: 1 }, suggestions: { shown: 1, inFinalCode: 1 } },
      ],
      byAction: [
        { action: "notify", shown: 1, used: 0 },
        { action: "question", shown: 1, used: 1 },
        { action: "draft", shown: 1, inFinalCode: 1 },
      ],
    },
  ]);
  expect(funnel.byType).toMatchObject([
    { type: "bug", shown: 2 },
    { type: "tests", shown: 1 },
  ]);
});

test("rare types share one row", () => {
  const cards = Array.from({ length: 20 }, (_, index) => ({ type: `type ${index}` }));
  const { byType } = reportWith({ batches: csv(BATCH, [{}]), suggestions: csv(CARD, cards) }).funnel;
  expect(byType).toHaveLength(13);
  expect(byType.at(-1)).toMatchObject({ type: null, shown: 8 });
});

test("authorship pools characters", () => {
  const { authorship } = reportOn(
    attemptsCsv(
      { chars_starter: 100, chars_typed: 10, chars_assistant: 25, chars_pasted: 5 },
      { chars_starter: 50, chars_typed: 50, chars_assistant: 0, chars_pasted: 0, chars_unknown: 10 },
    ),
  );
  expect(authorship.conditions).toMatchObject([
    {
      characters: { starter: 150, typed: 60, assistant: 25, pasted: 5, unknown: 10 },
      assistantShareOfAdded: 0.25,
    },
  ]);
});

test("disruption is in seconds, and a batch that nothing followed has no time", () => {
  const batches = csv(BATCH, [
    { next_action_ms: 1000, next_keystroke_ms: 1000 },
    { next_action_ms: 2000, next_keystroke_ms: 9000, next_interaction_ms: 2000 },
    { next_action_ms: 7000, next_interaction_ms: 7000 },
    {},
    { outcome: "discarded" },
  ]);
  expect(reportWith({ batches }).disruption.conditions).toMatchObject([
    {
      shown: 4,
      unanswered: 1,
      toEither: { n: 3, lower: 1.5, median: 2, upper: 4.5 },
      toKeystroke: { median: 5 },
      toInteraction: { median: 4.5 },
    },
  ]);
});

test("fidelity sets what was delivered beside what the study asks for", () => {
  const call = { attempt_id: "a1", purpose: "suggest", outcome: "ok", degraded: false, latency_ms: 1000 };
  const { fidelity } = reportWith({
    study: bundledStudy("need-help"),
    batches: csv(BATCH, [
      { idle_ms: 5000, latency_ms: 1000 },
      { idle_ms: 9000, interval_ms: 21_000, latency_ms: 2000 },
      { trigger: "error", idle_ms: 100, interval_ms: 100, latency_ms: 6000 },
      { idle_ms: 6000, outcome: "discarded", reason: "typing", latency_ms: 10 },
    ]),
    model_calls: csv(call, [
      { reported_model: "gpt-4o-2024-08-06" },
      { outcome: "timeout", degraded: true, latency_ms: 60_000 },
      { outcome: "cancelled", latency_ms: 10 },
    ]),
  });
  expect(fidelity.timing).toMatchObject([
    {
      set: { idleSeconds: 5, cooldownSeconds: 20 },
      idle: { n: 3, least: 5, median: 6 },
      interval: { n: 1, least: 21 },
      latency: { n: 3, median: 2 },
      shownPerHour: 6,
      notShown: [{ value: "discarded: typing", count: 1 }],
    },
  ]);
  expect(fidelity.calls).toMatchObject([
    {
      degraded: { count: 1, n: 3 },
      latency: { n: 1, median: 1 },
      failures: [{ value: "timeout", count: 1 }],
      models: ["gpt-4o-2024-08-06"],
    },
  ]);
});

test("fidelity counts the batches that a faster model would have delivered", () => {
  const stale = { outcome: "discarded", reason: "stale", latency_ms: 2000 };
  const lost = [
    stale,
    { ...stale, reason: "replaced" },
    { outcome: "failed", reason: "timeout" },
    { ...stale, prefetched: true, due_ms: 1500 },
  ];
  const otherwiseDue = [{}, { outcome: "failed", reason: "refused" }, { ...stale, reason: "paused" }];
  const neverDue = [{ ...stale, prefetched: true, due_ms: 3000 }, { outcome: "pending" }];
  const { fidelity } = reportWith({
    batches: csv({ ...BATCH, prefetched: false, due_ms: null }, [...lost, ...otherwiseDue, ...neverDue]),
  });
  expect(fidelity.timing[0].lostToSlowness).toMatchObject({ count: 4, n: 7 });
});

test("each action, the pause control and autocomplete are counted and shown", () => {
  const attempts = attemptsCsv(
    { seconds: 600, pauses: 2, paused_seconds: 100, frequency_changes: 3 },
    { participant_id: "p2", seconds: 400, pauses: 0, paused_seconds: 0, frequency_changes: 0 },
  );
  const report = reportOn(attempts, undefined, {
    decisions: csv(
      { attempt_id: "a1" },
      ["notify", "question", "draft", "silence", "silence"].map((action) => ({ action })),
    ),
    completions: csv({ attempt_id: "a1", outcome: "accepted", chars_in_final_code: 0 }, [
      {},
      { chars_in_final_code: 7 },
      { outcome: "rejected" },
      { outcome: null },
    ]),
  });
  expect(report.decisions.conditions).toMatchObject([
    { total: 5, actions: { notify: 1, question: 1, draft: 1, silence: 2 } },
  ]);
  expect(report.pauses.conditions).toMatchObject([
    { participants: { count: 1, n: 2 }, pauses: 2, shareOfTime: 0.1, frequencyChanges: 3 },
  ]);
  expect(report.autocomplete.conditions).toMatchObject([
    { accepted: { count: 2, n: 4 }, rejected: 1, inFinalCode: 1 },
  ]);
  const text = reportBody(report).replace(/(<[^>]*>)+/g, "|");
  expect(text).toContain("Notify|Question|Draft|Silence|suggest|5|1 (20%)|1 (20%)|1 (20%)|2 (40%)");
  expect(text).toContain("suggest|50.0% (1/2)|2|10.0%|3");
  expect(text).toContain("suggest|4|2 (50%)|1 (25%)|1 (25%)");
});
