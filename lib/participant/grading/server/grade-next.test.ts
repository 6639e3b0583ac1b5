import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { fromJson } from "@/lib/base/db/json";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy, studyVariant } from "@/lib/definitions/study/server/study.fixture";
import { MINUTE, startWorking } from "@/lib/participant/enrolment/server/page.fixture";
import type { Page } from "@/lib/participant/log/page.fixture";
import { grantTime } from "@/lib/participant/progress/server/grant-time";
import { closeDuePeriods } from "@/lib/participant/progress/server/sweep";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { gradeNext, LEASE_MS, MAX_TRIES } from "./grade-next";
import { regrade } from "./regrade";

const services = await testServices();
services.log.level = "silent";
services.grader.warm([]);
afterAll(() => services.close());
afterEach(() => vi.restoreAllMocks());
const study = await seedStudy(services, { base: "demo" });

// The first task has two sub-tasks of two tests each, and the period lasts five minutes.
const PERIOD = 5 * MINUTE;
const HALF = "def averages(book):\n    return {n: sum(m) / len(m) if m else None for n, m in book.items()}\n";
const REST = `def best_student(book):
    means = {n: m for n, m in averages(book).items() if m is not None}
    return max(means, key=means.get, default=None)
`;

/** Lets time pass, and does what the background jobs would. */
async function pass(ms: number) {
  services.advance(ms);
  await closeDuePeriods(services);
  while (await gradeNext(services));
}

async function gradesOf(attemptId: string) {
  const grades = await services.db.grade.findMany({ where: { attemptId }, orderBy: { id: "asc" } });
  return grades.map((grade) => ({
    ...grade,
    code: fromJson(grade.codeJson),
    stood: fromJson(grade.stoodCodeJson),
  }));
}

/** Someone whose half solution the server has. */
async function halfDone(options = {}, studyId = study) {
  const { participant, page } = await startWorking(services, studyId, options);
  page.replace(HALF);
  await page.flush();
  return { participant, page, attempt: page.attempt };
}

async function typeAndSend(page: Page, text: string) {
  page.type(text);
  await page.flush();
}

describe("what is scored", () => {
  test.each([
    ["a solution", HALF + REST, 4],
    ["an empty file", "", 0],
    ["a file that does not parse, though an earlier state did", `${HALF}def (`, 0],
    ["a file with U+0000 and a lone surrogate", `${HALF}\0\ud800`, 0],
  ])("submitting %s", async (_, code, passed) => {
    const { page, attempt } = await halfDone();
    page.replace(code);
    await page.handIn();
    await page.api.json("/api/session/withdraw", { body: {} });
    await pass(0);
    expect(await gradesOf(attempt)).toMatchObject([
      { status: "done", passed, passedAsStood: passed, total: 4, code },
    ]);
  });

  test.each([
    ["time runs out", () => pass(PERIOD)],
    ["the task is skipped", (page: Page) => page.handIn("skip")],
    ["the participant withdraws", (page: Page) => page.api.json("/api/session/withdraw", { body: {} })],
  ])(
    "when %s, the state before the unfinished edit is scored, and the code as it stood beside it",
    async (_, end) => {
      const { page, attempt } = await halfDone();
      const unfinished = `(${"1, ".repeat(100)}`;
      await typeAndSend(page, unfinished);
      await end(page);
      await pass(0);
      expect(await gradesOf(attempt)).toMatchObject([
        { passed: 2, passedAsStood: 0, code: HALF, stood: HALF + unfinished },
      ]);
    },
  );

  test("a half-typed line that parses costs nothing either", async () => {
    const { page, attempt } = await halfDone();
    for (const [index, key] of ["\n    ", ..."fo"].entries()) {
      page.edit([[HALF.indexOf("\n") + (index && index + 4), 0, key]]);
    }
    await page.flush();
    await pass(PERIOD);
    expect(await gradesOf(attempt)).toMatchObject([
      { passed: 2, passedAsStood: 0, code: HALF, stood: HALF.replace("\n", "\n    fo\n") },
    ]);
  });

  test("an attempt with no events is scored on its starter, and a task never opened has no score", async () => {
    const { participant, page } = await startWorking(services, study);
    await pass(PERIOD);
    expect(await gradesOf(page.attempt)).toMatchObject([{ passed: 0, code: page.code }]);
    expect(await gradesOf(`${participant.id}-2`)).toEqual([]);
  });

  test("work that arrived in time counts, though the device's clock had leapt past the deadline", async () => {
    let leap = 0;
    const { page, attempt } = await halfDone({
      device: { monotonic: services.now, wall: () => services.now() + leap },
    });
    leap = 60 * MINUTE;
    await typeAndSend(page, REST);
    await pass(PERIOD);
    expect(await gradesOf(attempt)).toMatchObject([{ passed: 4 }]);
  });

  test("a regrade uses the newest tests and keeps the earlier score", async () => {
    const id = await seedStudy(services, { base: "demo" });
    const { attempt } = await halfDone({}, id);
    await pass(PERIOD);
    const next = await studyVariant("demo", { id });
    next.tasks["grade-book"]["tests.py"] +=
      "\n\ndef test_average_of_nobody():\n    assert main.averages({}) == {}\n";
    await saveVersion(services, next);
    expect(await regrade(services, { studyId: id, task: "grade-book" })).toEqual({ queued: 1 });
    await pass(0);
    expect(await gradesOf(attempt)).toMatchObject([
      { passed: 2, total: 4, versionNumber: 1 },
      { passed: 3, total: 5, versionNumber: 2 },
    ]);
  });
});

describe("work made in time and delivered late", () => {
  const lateFlags = async (attemptId: string) =>
    (
      await services.db.event.findMany({
        where: { attemptId, type: "edits" },
        orderBy: { seq: "asc" },
        distinct: "late",
      })
    ).map(({ late }) => late);

  test("is flagged and regraded within the grace window, without what was typed after the deadline", async () => {
    const { page, attempt } = await halfDone();
    services.advance(PERIOD - 1);
    page.type(REST);
    await pass(2);
    page.type("averages = None\n");
    await pass(30 * MINUTE);
    await page.flush();
    await pass(MINUTE);
    expect(await gradesOf(attempt)).toMatchObject([
      { reason: "closed", passed: 2 },
      { reason: "late", passed: 4, code: HALF + REST },
    ]);
    expect(await lateFlags(attempt)).toEqual([false, true]);
  });

  test("is kept and flagged after the window, and no score counts it", async () => {
    const id = await seedStudy(services, { base: "demo" });
    const { page, attempt } = await halfDone({}, id);
    page.type(REST);
    await pass(PERIOD);
    await pass(30 * MINUTE + 1);
    await page.flush();
    await regrade(services, { studyId: id, task: "grade-book" });
    await pass(MINUTE);
    expect(await gradesOf(attempt)).toMatchObject([
      { reason: "closed", passed: 2 },
      { reason: "regrade", passed: 2 },
    ]);
    expect(await lateFlags(attempt)).toEqual([false, true]);
  });

  test("counts however long the server was down", async () => {
    const { page, attempt } = await halfDone();
    page.type(REST);
    services.advance(180 * MINUTE);
    await page.flush();
    await pass(MINUTE);
    expect(await gradesOf(attempt)).toMatchObject([
      { reason: "closed", passed: 2 },
      { reason: "late", passed: 4 },
    ]);
    expect(await lateFlags(attempt)).toEqual([false, true]);
  });

  test("counts, with what follows it, once extra time has reopened the attempt", async () => {
    const { participant, page, attempt } = await halfDone();
    page.type(REST.slice(0, 40));
    await pass(PERIOD);
    await page.flush();
    await grantTime(services, { participantId: participant.id, minutes: 1 });
    await typeAndSend(page, REST.slice(40));
    await pass(MINUTE);
    expect((await gradesOf(attempt)).at(-1)).toMatchObject({ reason: "closed", passed: 4 });
  });

  test("adds no grade if it changes nothing", async () => {
    const { page, attempt } = await halfDone();
    await pass(PERIOD + 1);
    await typeAndSend(page, REST);
    await pass(MINUTE);
    expect(await gradesOf(attempt)).toMatchObject([{ reason: "closed", passed: 2 }]);
  });
});

describe("a fault of ours", () => {
  const died = new Error("The grader died.");

  test.each(["grade", "firstThatParses"] as const)(
    "in %s is retried, and leaves no score meanwhile",
    async (step) => {
      const { attempt } = await halfDone();
      vi.spyOn(services.grader, step).mockRejectedValueOnce(died);
      await pass(PERIOD);
      expect(await gradesOf(attempt)).toMatchObject([{ status: "queued", passed: null, total: null }]);
      await pass(MINUTE);
      expect(await gradesOf(attempt)).toMatchObject([
        { status: "done", passed: 2, tries: 2, faultJson: null },
      ]);
    },
  );

  test("that never ends is recorded as a failure, not as 0", async () => {
    const { attempt } = await halfDone();
    vi.spyOn(services.grader, "grade").mockRejectedValue(died);
    for (let round = 0; round < MAX_TRIES + 2; round++) await pass(10 * MINUTE);
    expect(await gradesOf(attempt)).toMatchObject([
      { status: "failed", tries: MAX_TRIES, passed: null, faultJson: '"The grader died."' },
    ]);
  });

  test("that stalls an instance passes its grade to another, and the stalled one cannot overwrite it", async () => {
    const { attempt } = await halfDone();
    let wake = () => {};
    const stall = vi
      .spyOn(services.grader, "grade")
      .mockImplementationOnce(
        () =>
          new Promise(
            (resolve) => (wake = () => resolve({ passed: 0, total: 4, parses: true, subtasks: [] })),
          ),
      );
    const stalled = pass(PERIOD);
    await vi.waitUntil(() => stall.mock.calls.length > 0, { timeout: 60_000 });
    await pass(LEASE_MS - 1);
    expect(await gradesOf(attempt)).toMatchObject([{ status: "running", tries: 1 }]);
    await pass(1);
    wake();
    await stalled;
    expect(await gradesOf(attempt)).toMatchObject([{ status: "done", passed: 2, tries: 2 }]);
    expect(await services.db.event.count({ where: { attemptId: attempt, type: "graded" } })).toBe(1);
  });
});
