import { afterAll, expect, test, vi } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy, studyVariant } from "@/lib/definitions/study/server/study.fixture";
import { reportStudy } from "@/lib/research/analysis/server/report-study";
import { eraseParticipant } from "@/lib/research/console/participants/server/erase-participants";
import { tablesMentioning } from "@/lib/research/console/participants/server/erasure.fixture";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { download, researcherOf, startWork } from "@/lib/research/export/server/export.fixture";
import { buildReplay } from "@/lib/research/replay/replay";
import { readRecording } from "@/lib/research/replay/server/read-recording";
import { gradeNext, LEASE_MS } from "./grade-next";
import { regrade } from "./regrade";
import { scoreNextProgress } from "./score-next-progress";

const services = await testServices();
afterAll(() => services.close());
const { db, grader } = services;
const realGrade = grader.grade;
const graded = vi.spyOn(grader, "grade");

const changes = {
  id: "progress",
  "conditions.suggest-preview.assistant.suggestions.randomise": { windowSeconds: 30 },
  periods: [{ minutes: 10, tasksPerType: 1 }],
};
const study = await seedStudy(services, { base: "demo", changes });
const route = `/api/admin/studies/${study}/progress-scores`;
const ask = () => researcherOf(services).json(route, { body: {} });
const status = () => researcherOf(services).json(route);
const columns = (rows, ...names) => rows.map((row) => names.map((name) => row[name]).join(" "));
const rowsOf = async (name, { attempt }) =>
  (await download(services, study)).table(name).filter((row) => row.attempt_id === attempt);
async function drain(job) {
  while (await job(services));
}

const AVERAGES =
  "def averages(book):\n    return {n: sum(m) / len(m) if m else None for n, m in book.items()}\n";
const BEST =
  "def best_student(book):\n    return max((n for n in book if book[n]), key=averages(book).get, default=None)\n";

/** Passes 0 of 4 tests for 40 s, 2 until 80 s and then all 4. The second moment comes in a half-typed line. */
async function takePart(ending = "") {
  const work = await startWork(services, study);
  const { page } = work;
  const opened = page.time;
  const at = (seconds: number) => page.wait(opened + seconds * 1000 - page.time);
  const moment = (number: number, assigned: boolean, more = {}) => {
    const situation = { trigger: "idle", hadError: number === 1, pauseMs: 0, struggle: 0, flow: 0 };
    page.log({
      type: "moment",
      number,
      probability: 0.5,
      draw: assigned ? 0.2 : 0.7,
      assigned,
      ...situation,
      ...more,
    });
  };
  at(5).run("r1", "");
  at(20);
  moment(1, true, { batch: "b1" });
  page.log({ type: "batch_failed", batch: "b1", cause: "timeout" });
  at(30).log({ type: "moment_question_shown", question: "q1", moment: 1 });
  at(32).log({ type: "moment_question_answered", question: "q1", answer: "no" });
  at(39.9).edit("paste", [0, page.code.length, AVERAGES]);
  at(44).type("x = (");
  at(45);
  moment(2, false);
  at(50);
  moment(3, false, { unavailable: "cooldown", probability: 0, draw: undefined });
  at(70);
  moment(4, true);
  at(79.9).edit("paste", [AVERAGES.length, 5, BEST + ending]);
  at(85);
  moment(5, false);
  at(90);
  await work.submit();
  await drain(gradeNext);
  return work;
}

const first = await takePart();

test("nothing is scored until someone asks, and the rest of moments.csv does not wait for it", async () => {
  expect(await scoreNextProgress(services)).toBe(false);
  expect(await status()).toEqual({ attempts: 1, scored: 0, waiting: 0, failed: 0, fault: null });
  const rows = await rowsOf("moments", first);
  expect(columns(rows, "available", "assigned", "shown", "had_error", "seconds_since_interruption")).toEqual([
    "true true false true ",
    "true false false false 25",
    "false false false false 30",
    "true true false false 50",
    "true false false false 15",
  ]);
  expect(columns(rows, "window_seconds", "window_cut", "seconds_to_keystroke", "asked", "answer")).toEqual([
    "30 false 20 true 0",
    "30 false 30 false ",
    "30 false 30 false ",
    "20 true 10 false ",
    "5 true 30 false ",
  ]);
  expect(columns(rows, "score_before", "score_gain").join("").trim()).toBe("");
  expect(await rowsOf("progress", first)).toEqual([]);
});

test("scores reach the export, the replay and the report, and a half-typed line costs nothing", async () => {
  // The kept rows of an ended participant must not hide the new scores.
  await db.participant.update({ where: { id: first.participant.id }, data: { status: "completed" } });
  await download(services, study);
  expect(await db.derived.count()).toBe(1);
  expect(await ask()).toMatchObject({ scored: 0, waiting: 1 });
  await drain(scoreNextProgress);
  expect(await status()).toMatchObject({ scored: 1, waiting: 0 });

  expect(columns(await rowsOf("moments", first), "score_before", "score_gain")).toEqual([
    "0 50",
    "50 0",
    " ",
    "50 50",
    "100 0",
  ]);
  const progress = (await rowsOf("progress", first)).filter(({ moment }) => !moment);
  expect(columns(progress, "kind", "seconds", "tests_passed")).toEqual([
    "minute 0 0",
    "run 5 0",
    "minute 60 2",
    "end 90 4",
  ]);
  const { scores } = buildReplay(await readRecording(services, first.attempt));
  expect(scores.find(({ passed }) => passed > 0)).toEqual({ at: 45_000, passed: 2, total: 4 });
  const report = await reportStudy(services, { studyId: study, mode: "pilot" });
  expect(report.progress.conditions[0].minutes.map(({ mean }) => mean)).toEqual([0, 50, 100]);
});

test("no code is run twice, even if somebody else wrote it or is being scored at the same time", async () => {
  const codes = graded.mock.calls.map(([, code]) => code);
  expect(codes).toHaveLength(4);
  expect(new Set(codes).size).toBe(4);
  const second = await takePart();
  graded.mockClear();
  await ask();
  await drain(scoreNextProgress);
  expect(graded).not.toHaveBeenCalled();
  expect(await rowsOf("progress", second)).toHaveLength(12);

  await db.codeScore.deleteMany();
  await db.progress.deleteMany();
  await ask();
  await Promise.all([scoreNextProgress(services), scoreNextProgress(services)]);
  expect([(await status()).scored, graded.mock.calls.length]).toEqual([2, 3]);
  await eraseParticipant(services, second.participant.id);
});

test("it gives way to other grading, and another process takes over from one that died", async () => {
  await db.codeScore.deleteMany();
  await db.progress.deleteMany();
  await ask();
  graded.mockClear().mockImplementationOnce(async (...job) => {
    const time = new Date(services.now());
    await db.submission.create({
      data: { attemptId: first.attempt, number: 1, time, dueAt: time, codeJson: '""' },
    });
    return realGrade(...job);
  });
  expect([await scoreNextProgress(services), await scoreNextProgress(services)]).toEqual([false, false]);
  expect(graded).toHaveBeenCalledTimes(1);
  await db.submission.deleteMany();

  await db.progress.updateMany({
    data: { status: "running", lease: "dead", dueAt: new Date(services.now() + LEASE_MS) },
  });
  expect(await scoreNextProgress(services)).toBe(false);
  services.advance(LEASE_MS);
  await drain(scoreNextProgress);
  expect(await status()).toMatchObject({ scored: 1 });
  expect(graded).toHaveBeenCalledTimes(3);
});

test("a fault of the grader leaves the scores empty until they are asked for again", async () => {
  await db.codeScore.deleteMany();
  await db.progress.deleteMany();
  await ask();
  const logged = vi.spyOn(services.log, "error").mockImplementation(() => {});
  graded.mockRejectedValue(new Error("No memory"));
  while (await scoreNextProgress(services)) services.advance(10_000);
  expect(await status()).toMatchObject({ scored: 0, waiting: 0, failed: 1, fault: "No memory" });
  expect(await rowsOf("progress", first)).toEqual([]);
  logged.mockRestore();
  graded.mockImplementation(realGrade);
  await ask();
  await drain(scoreNextProgress);
  expect(await status()).toMatchObject({ scored: 1, failed: 0 });
});

test("a regrade, or an event that arrives late, has the attempt scored again", async () => {
  const { yaml, tasks } = await studyVariant("demo", changes);
  tasks["grade-book"]["tests.py"] += "\n\ndef test_average_exists():\n    assert main.averages\n";
  await saveVersion(services, { yaml, tasks });
  await regrade(services, { studyId: study, task: "grade-book" });
  await drain(gradeNext);
  expect(await rowsOf("progress", first)).toEqual([]);
  await drain(scoreNextProgress);
  expect(columns(await rowsOf("moments", first), "score_before", "score_gain")[0]).toBe("20 40");

  first.page.run("r2", "");
  await first.deliver();
  expect(await status()).toMatchObject({ scored: 0, waiting: 1 });
  await drain(scoreNextProgress);
});

test("where edits are missing from the log, a moment gets no score rather than a wrong one", async () => {
  const { participant, attempt } = await takePart("# Done\n");
  const pack = await db.event.findFirstOrThrow({
    where: { attemptId: attempt, type: "edits" },
    orderBy: { seq: "asc" },
  });
  await db.event.deleteMany({ where: { participantId: participant.id, stream: 1, seq: pack.seq } });
  await ask();
  await drain(scoreNextProgress);
  expect(columns(await rowsOf("moments", { attempt }), "score_gain").join("")).toBe("");
  expect((await reportStudy(services, { studyId: study, mode: "pilot" })).progress.unscored).toBe(1);
});

test("erasing a participant erases their scores", async () => {
  expect(await tablesMentioning(db, [first.attempt])).toEqual(
    expect.arrayContaining(["CodeScore", "Progress"]),
  );
  await eraseParticipant(services, first.participant.id);
  expect(await tablesMentioning(db, [first.participant.id])).toEqual([]);
});
