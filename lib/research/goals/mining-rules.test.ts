import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { clusterBugs } from "./cluster";
import { findBugs } from "./find-bugs";
import { isFix, withoutReferences } from "./fix-rules";
import { DAY } from "./goal";
import { nameGoal } from "./name-goal";

const commit = (subject, more = {}) => ({
  hash: "a1",
  parents: ["b"],
  time: 0,
  subject,
  body: "",
  files: ["src/a.py"],
  ...more,
});

describe("telling fixes from other commits", () => {
  it.each([
    "Fix crash on empty input",
    "fix(parser): keep trailing commas",
    "Keep the keyword before a float (issue601)",
    "Recognise temp tables (fixes #192).",
    "Fix release of the lock after a timeout",
    "Fix grouping of comments",
    "Add a guard to fix division by zero",
  ])("takes %s", (subject) => expect(isFix(commit(subject), [])).toBe(true));

  it.each([
    "Fix typo in parser",
    "docs: fix the example",
    "Fix flake8 errors",
    "Release 1.2.1: fixes for the parser",
    "Bugfix release 2.0.1",
    "Bump version to fix the upload",
    "Fix failing tests",
    "Merge pull request #3 from a/fix-parser",
    'Revert "Fix crash on empty input"',
    "Add a compact option (fixes #783)",
    "Use a prefix for fixtures",
  ])("leaves %s", (subject) => expect(isFix(commit(subject), [])).toBe(false));

  it("leaves merges, first commits, and changes to no source file", () => {
    for (const more of [
      { parents: ["b", "c"] },
      { parents: [] },
      { files: ["README.md", "tests/a.py", ".github/ci.yml"] },
    ]) {
      expect(isFix(commit("Fix crash on empty input", more), [])).toBe(false);
    }
  });

  it("drops reverted fixes and those that say nothing", () => {
    const commits = [
      commit("Fix crash on empty input"),
      commit("Undo", { hash: "a2", body: "This reverts commit a1." }),
      commit("Fix a bug", { hash: "a3" }),
      commit("Fix slow sorting (fixes #8).", { hash: "a4" }),
    ];
    expect(findBugs(commits, { issues: [], pulls: [], windowDays: 90 }).map((bug) => bug.summary)).toEqual([
      "Fix slow sorting",
    ]);
  });

  it("takes issue numbers out of a summary", () => {
    expect(withoutReferences("Fix f() for lists (fixes issue98, issue99).")).toBe("Fix f() for lists");
  });
});

describe("clustering", () => {
  const settings = { windowDays: 90, threshold: 0.5, minBugs: 2, maxBugs: 8 };
  const onDays = (days) => days.map((day) => ({ start: day * DAY, end: day * DAY }));

  it("breaks a chain of like bugs that runs for years", () => {
    const monthly = onDays(Array.from({ length: 36 }, (_, month) => month * 30));
    expect(
      clusterBugs(monthly, () => 1, { ...settings, maxBugs: 100 }).map((cluster) => cluster.length),
    ).toEqual(Array(9).fill(4));
  });

  it("does not join unlike bugs through one that is like both", () => {
    const similarity = (a, b) => (Math.abs(a - b) === 1 ? 0.6 : 0);
    expect(clusterBugs(onDays([0, 1, 2]), similarity, settings)).toEqual([onDays([0, 1])]);
  });

  it("keeps every cluster within its limits, and every bug in one at most", () => {
    const property = fc.property(fc.array(fc.nat(400), { maxLength: 60, size: "max" }), (days) => {
      const clusters = clusterBugs(
        onDays(days.sort((a, b) => a - b)),
        (a, b) => ((a * b) % 10) / 9,
        settings,
      );
      expect(new Set(clusters.flat()).size).toBe(clusters.flat().length);
      for (const cluster of clusters) {
        expect(cluster.length).toBeLessThanOrEqual(8);
        expect(cluster.at(-1).end - cluster[0].start).toBeLessThanOrEqual(90 * DAY);
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

it("names a goal with no word of one bug alone, and no file from after the base", () => {
  const bugs = ["Overflow in quotas", "Negative balance", "Rounding of refunds"].map((summary) => ({
    summary,
    files: ["billing/overflow_guard.py", "billing/__init__.py"],
  }));
  expect(nameGoal(bugs, new Set(["billing/__init__.py"]))).toBe("Make the billing code more reliable");
});
