import { expect, it } from "vitest";
import { seededRandom } from "@/lib/base/shared/random";
import { estimate, measure } from "./measures";
import { buildReport } from "./report";
import { reportHtml } from "./report-html";
import { reportText } from "./report-table";

const SETTINGS = { k: 5, hitScore: 4, requireEvidence: false };
const goal = { title: "Dates", base: "abcdef1", bugs: [{ summary: "<b>One</b>", commits: [] }] };
const trial = (id, score, more = {}) => ({
  goal: id,
  agent: { id: "a", name: "small", rehearsal: false },
  judge: { id: "j", name: "large", rehearsal: false },
  rounds: 1,
  insights: [{ title: "<script>x</script>", explanation: "<img>", evidence: [], rejectedEvidence: 0 }],
  scores: [[score]],
  control: { goal: "other", scores: [[1]] },
  status: "complete",
  tokens: { agent: 10, judge: 5 },
  ...more,
});
const reportOf = (trials, settings = SETTINGS) =>
  buildReport(
    {
      goals: new Map(trials.map((one) => [one.goal, goal])),
      trials,
      spent: { calls: 0, failedCalls: 0, tokens: 0, reportedModels: [] },
    },
    settings,
  );

it.each([
  [
    { k: 1, hitScore: 4 },
    { topScore: 3, hitAtK: 0, bugsFound: 0 },
  ],
  [
    { k: 2, hitScore: 4 },
    { topScore: 4, hitAtK: 1, bugsFound: 0.25 },
  ],
  [
    { k: 5, hitScore: 4 },
    { topScore: 5, hitAtK: 1, bugsFound: 0.5 },
  ],
  [
    { k: 5, hitScore: 3 },
    { topScore: 5, hitAtK: 1, bugsFound: 0.75 },
  ],
])("measures a goal under %o", (settings, expected) => {
  expect(
    measure(
      [
        [3, 1, 1, 2],
        [1, 4, 1, 1],
        [1, 4, 5, 1],
      ],
      settings,
    ),
  ).toEqual(expected);
});

it("gives the lowest score to an agent that answers with no insight", () => {
  expect(measure([], SETTINGS)).toEqual({ topScore: 1, hitAtK: 0, bugsFound: 0 });
});

it("bootstraps a share to the binomial's quantiles", () => {
  const { mean, interval } = estimate(
    Array.from({ length: 100 }, (_, index) => index % 2),
    seededRandom(1),
  );
  expect(mean).toBe(0.5);
  expect(Math.abs(interval[0] - 0.4)).toBeLessThan(0.015);
  expect(Math.abs(interval[1] - 0.6)).toBeLessThan(0.015);
  expect(estimate([3], seededRandom(1)).interval).toBeNull();
});

it("leaves a failed trial out of the means, and says so", () => {
  const trials = [trial("x", 5), trial("y", 3), trial("z", null, { status: "failed" })];
  expect(reportText(reportOf(trials))).toMatch(/2 \(\+1 failed\) +4.00 \[3.00, 5.00\] +50% \[0, 100\]/);
  expect(reportOf(trials.toReversed()).rows).toEqual(reportOf(trials).rows);
});

it("counts only insights with evidence when asked to, except at zero rounds", () => {
  const { rows } = reportOf([trial("x", 5, { rounds: 0 }), trial("x", 5)], {
    ...SETTINGS,
    requireEvidence: true,
  });
  expect(rows.map((row) => row.measures.topScore.mean)).toEqual([5, 1]);
});

it("keeps one model's two set-ups apart", () => {
  const { rows } = reportOf([
    trial("x", 5),
    trial("x", 2, { agent: { id: "b", name: "small", rehearsal: false } }),
  ]);
  expect(rows.map((row) => row.agent)).toEqual(["small (a)", "small (b)"]);
});

it("warns when the control scores as well", () => {
  expect(reportOf([trial("x", 1)]).warnings.join()).toContain("show no skill");
  expect(reportOf([trial("x", 2)]).warnings.join()).not.toContain("show no skill");
});

it("shows the text of models and commits as text", () => {
  const html = reportHtml(reportOf([trial("x", 5)]));
  expect(html).not.toMatch(/<script|<img|<b>One/);
  expect(html).toContain("&lt;script&gt;");
});
