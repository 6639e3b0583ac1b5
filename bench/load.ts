import { execFileSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import type { App } from "@/e2e/support/app";
import { exportPilot } from "@/e2e/support/data";
import { joinHeadless } from "@/e2e/support/headless";
import { POSTGRES_URL } from "@/lib/base/db/database.fixture";
import type { Overview } from "@/lib/research/console/overview/overview";
import { confirmationMs, gather, lostEvents, PACE, SOLUTION } from "./crowd";
import { benchStudy, withApp } from "./rig";
import type { Row } from "./row";
import { median, trials } from "./statistics";

const JOINING_MS = 60_000;
const TYPING_MS = 90_000;
const GRADING_LIMIT_MS = 300_000;

/** The resident memory of the server and its graders. */
function megabytes(app: App): number {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const own = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter((row) => row.slice(0, 2).includes(app.pid() ?? 0));
  return own.reduce((sum, row) => sum + ((row[2] ?? 0) * 1024) / 1e6, 0);
}

async function untilGraded(app: App, study: string): Promise<void> {
  const limit = performance.now() + GRADING_LIMIT_MS;
  while (performance.now() < limit) {
    await delay(1000);
    const { grading } = await app.admin.json<Overview>(`/api/admin/studies/${study}/overview`);
    if (grading.waiting === 0) return;
  }
}

/** From each attempt's closing to its grade, by the server's log. */
async function gradingDelays(app: App, study: string): Promise<number[]> {
  const { events } = await exportPilot(app, study);
  return events
    .filter(({ type }) => type === "attempt_closed")
    .map((closed) => {
      const graded = events.find(({ type, attempt }) => type === "graded" && attempt === closed.attempt);
      return (graded?.receivedAt ?? Infinity) - closed.receivedAt;
    });
}

async function gradeWhenIdle(app: App): Promise<number> {
  const study = await benchStudy(app, {});
  await trials(5, async () => {
    const page = await joinHeadless(app.transport, study);
    page.replace(SOLUTION);
    await delay(8000);
    await page.handIn();
    await untilGraded(app, study);
  });
  return median(await gradingDelays(app, study));
}

/** Returns how to bring a hundred participants, each with a solution in the editor, to their deadline at once. */
async function prepareDeadline(app: App): Promise<() => Promise<string>> {
  const study = await benchStudy(app, {});
  const pages = await trials(100, async (index) => {
    const page = await joinHeadless(app.transport, study);
    page.replace(`${SOLUTION}# ${index}\n`);
    await page.flush();
    return page;
  });
  return async () => {
    const body = { advanceMs: 3_600_000 };
    await Promise.all(
      pages.map(({ view }) => app.admin.send(`/api/admin/participants/${view.participant}/clock`, { body })),
    );
    await untilGraded(app, study);
    return study;
  };
}

function measureCrowd(embedded: boolean): Promise<Row[]> {
  return withApp({ pace: PACE, embedded }, async (app) => {
    const size = embedded ? 50 : 500;
    const idleMs = embedded ? null : await gradeWhenIdle(app);
    const reachDeadline = embedded ? null : await prepareDeadline(app);
    const study = await benchStudy(app, { chat: { seesCode: true } });
    let peak = 0;
    const watch = setInterval(() => {
      peak = Math.max(peak, megabytes(app));
    }, 5000);

    const began = performance.now();
    const crowd = gather(app, study, size, JOINING_MS);
    await delay(JOINING_MS + TYPING_MS);
    const deadlineAt = performance.now();
    const deadlineStudy = await reachDeadline?.();
    const gradedAt = performance.now();
    await crowd.stop();
    clearInterval(watch);

    const p95 = confirmationMs(crowd, began + JOINING_MS, deadlineAt);
    const lost = await lostEvents(app, study, crowd);
    const { faults, chats, submissions } = crowd;
    const rows: Row[] = [
      {
        what: `${size} participants at once, ${embedded ? "embedded" : "on Postgres"}`,
        figure: `confirmation p95 ${p95} ms, ${lost} lost, ${faults.length} failed requests, ${peak.toFixed(0)} MB`,
        target: `p95 ≤ 250 ms, none lost${embedded ? "" : ", under 1,000 MB"}`,
        met: p95 <= 250 && lost === 0 && faults.length === 0 && (embedded || peak < 1000),
        details: {
          p95WhileJoiningMs: confirmationMs(crowd, began, began + JOINING_MS),
          chats,
          submissions,
          firstFault: faults[0] ?? "",
        },
      },
    ];
    if (idleMs === null || !deadlineStudy) return rows;
    const seconds = Math.max(...(await gradingDelays(app, deadlineStudy))) / 1000;
    const p95Grading = confirmationMs(crowd, deadlineAt, gradedAt);
    return rows.concat({
      what: "Grading",
      figure: `${idleMs} ms when idle; 100 at one deadline in ${seconds.toFixed(0)} s, with confirmation p95 ${p95Grading} ms`,
      target: "≤ 1 s; ≤ 240 s, p95 ≤ 250 ms",
      met: idleMs <= 1000 && seconds <= 240 && p95Grading <= 250,
    });
  });
}

export const measureEmbeddedLoad = (): Promise<Row[]> => measureCrowd(true);

export async function measurePostgresLoad(): Promise<Row[]> {
  if (POSTGRES_URL) return measureCrowd(false);
  const figure = "not measured: install Postgres, or set TEST_DATABASE_URL";
  return [{ what: "500 participants on Postgres, and grading", figure, target: "", met: false }];
}
