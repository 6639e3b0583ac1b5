import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { drawStudy } from "../fixtures/draw-study";
import { attemptsCsv, bundledStudy, csv, reportOn } from "../fixtures/tables";
import { reportText } from "../view/terminal";
import { reportPage } from "./report-html";

const pageOf = (report) => parseHTML(reportPage(report)).document;
const downloads = (page) =>
  [...page.querySelectorAll("a[download]")].map((link) => ({
    name: link.getAttribute("download"),
    svg: decodeURIComponent(link.getAttribute("href").replace(/^[^,]*,/, "")),
  }));

test("text from participants, models and files stays text", () => {
  const text = `"><img src=x>&amp;\u001b[2J`;
  const study = { ...bundledStudy("need-help"), title: `</title>${text}` };
  const own = { participant_id: text, arm: text, task: text, task_type: text, own_tests: true };
  const other = { ...own, participant_id: "p2", seconds: 60, tests_passed: 10 };
  const attempts = attemptsCsv(
    { ...own, condition: text },
    { ...own, condition: "baseline", period: 2 },
    { ...other, condition: "baseline" },
    { ...other, condition: text, period: 2 },
  );
  const ofAttempt = (row) => csv({ attempt_id: "a1", trigger: "idle", latency_ms: 1 }, [row]);
  const report = reportOn(
    attempts,
    csv({ participant_id: text, answer: text }, [{ question: text }, { question: "pick", type: "single" }]),
    {
      study,
      batches: ofAttempt({ outcome: "failed", reason: text, idle_ms: 1, interval_ms: 1 }),
      suggestions: ofAttempt({ type: text, shown: true, expanded: true, used: true, in_final_code: true }),
      interactions: ofAttempt({ kind: "expand", period_seconds: 1 }),
      model_calls: ofAttempt({ purpose: text, outcome: text, degraded: true, reported_model: text }),
    },
  );
  const page = pageOf(report);
  expect(reportPage(report)).not.toContain("<img");
  expect(page.querySelector("blockquote").textContent).toBe(text + text);
  expect(page.querySelector("h1").textContent).toBe(study.title);
  expect(downloads(page).length).toBeGreaterThan(3);
  // XML allows no control characters.
  for (const { svg } of downloads(page)) expect(svg).not.toMatch(/<img|\p{Cc}/u);
  expect(reportText(report)).not.toContain("\u001b");
});

test("the two tables alone give Figures 3 and 4 under the paper's numbers", () => {
  const { attempts, answers } = drawStudy();
  expect(downloads(pageOf(reportOn(attempts, answers))).map(({ name }) => name)).toEqual([
    "figure-R1-score.svg",
    "figure-R2-completed.svg",
    "figure-R3-useful_baseline.svg",
    "figure-R4-useful_proactive.svg",
    "figure-2-effects.svg",
    "figure-3-productivity.svg",
    "figure-4-preference.svg",
  ]);
});

test.each([
  ["bot", true],
  ["live", false],
])("a chart of %s data is marked as such: %s", (mode, marked) => {
  const [{ svg }] = downloads(pageOf(reportOn(attemptsCsv({ mode }))));
  expect(svg.includes(`>${mode} data<`)).toBe(marked);
});

test("figures give a long label whole, in lines that fit them", () => {
  const study = structuredClone(bundledStudy("need-help"));
  for (const [id, condition] of Object.entries(study.conditions)) {
    condition.label = `${"An assistant that offers suggestions without being asked, ".repeat(3)}called ${id}`;
  }
  const { attempts, answers } = drawStudy();
  const charts = downloads(pageOf(reportOn(attempts, answers, { study })));
  expect(charts).toHaveLength(7);
  for (const { svg } of charts) {
    const lines = [...svg.matchAll(/>([^<]+)</g)].map(([, line]) => line);
    expect(lines.join(" ")).toContain(study.conditions.persistent.label);
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(100);
  }
});
