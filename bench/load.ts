import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { App } from "@/e2e/support/app";
import { exportPilot } from "@/e2e/support/data";
import { joinHeadless } from "@/e2e/support/headless";
import { POSTGRES_URL } from "@/lib/base/db/database.fixture";
import { seededRandom } from "@/lib/base/shared/random";
import { assistantApi } from "@/lib/participant/assistant/assistant-api";
import { DELIVERY_MS } from "@/lib/participant/log/browser/event-log";
import type { Page } from "@/lib/participant/log/page.fixture";
import type { Overview } from "@/lib/research/console/overview/overview";
import { benchStudy, withApp } from "./rig";
import type { Row } from "./row";
import { median, percentile, trials } from "./statistics";

const PACE = { latencyMs: 500, wordMs: 25, paragraphs: 5 };
const JOINING_MS = 60_000;
const TYPING_MS = 90_000;
const GRADING_LIMIT_MS = 300_000;
const CHAT_EVERY_MS = 180_000;
const SUBMIT_EVERY_MS = 600_000;
const SOLUTION = readFileSync("tasks/sales/solution.py", "utf8");

interface Crowd {
  pages: Page[];
  /** Milliseconds from sending to confirmation, with when it was sent. */
  confirmations: { at: number; ms: number }[];
  faults: string[];
  chats: number;
  submissions: number;
  stop(): Promise<void>;
}

/** They join within a minute, type five keys a second, and now and then chat and submit. */
function gather(app: App, study: string, size: number): Crowd {
  let typing = true;
  const chats: Promise<unknown>[] = [];
  const fault = (error: unknown): number => crowd.faults.push(String(error));

  async function chat(page: Page): Promise<void> {
    const reference = `chat.${++crowd.chats}`;
    const request = { attempt: page.attempt, reference, code: page.code };
    const outcome = await assistantApi(page.api).chat(
      { ...request, chat: [{ id: "q", role: "user", text: "Why?" }] },
      () => {},
    );
    if (outcome !== "ok") throw new Error(`A chat ended as ${outcome}`);
  }

  async function participate(index: number): Promise<void> {
    const random = seededRandom("load", index);
    await delay(random() * JOINING_MS);
    const page = await joinHeadless(app.transport, study);
    crowd.pages.push(page);
    page.replace(SOLUTION);
    let submitted = false;
    for (let next = performance.now(); typing; next += DELIVERY_MS) {
      await delay(next - performance.now());
      page.type(`# note ${String(index).padStart(7)}\n`);
      const at = performance.now();
      await page.flush().then(() => crowd.confirmations.push({ at, ms: performance.now() - at }), fault);
      if (page.view.stage.kind !== "period") continue;
      if (random() < DELIVERY_MS / CHAT_EVERY_MS) chats.push(chat(page).catch(fault));
      else if (!submitted && random() < DELIVERY_MS / SUBMIT_EVERY_MS) {
        submitted = true;
        crowd.submissions++;
        await page.handIn().catch(fault);
      }
    }
  }

  const everyone = Array.from({ length: size }, (_, index) => participate(index).catch(fault));
  const stop = async (): Promise<void> => {
    typing = false;
    await Promise.all(everyone);
    await Promise.all(chats);
  };
  const crowd: Crowd = { pages: [], confirmations: [], faults: [], chats: 0, submissions: 0, stop };
  return crowd;
}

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

async function lostEvents(app: App, study: string, { pages }: Crowd): Promise<number> {
  const stored = (await exportPilot(app, study)).events.filter(({ stream }) => stream > 0).length;
  return pages.reduce((sum, page) => sum + page.recorder.count, 0) - stored;
}

function p95Between({ confirmations }: Crowd, from: number, to: number): number {
  const within = confirmations.filter(({ at }) => at >= from && at < to).map(({ ms }) => ms);
  return Math.round(percentile(within, 0.95));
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
    const crowd = gather(app, study, size);
    await delay(JOINING_MS + TYPING_MS);
    const deadlineAt = performance.now();
    const deadlineStudy = await reachDeadline?.();
    const gradedAt = performance.now();
    await crowd.stop();
    clearInterval(watch);

    const p95 = p95Between(crowd, began + JOINING_MS, deadlineAt);
    const lost = await lostEvents(app, study, crowd);
    const { faults, chats, submissions } = crowd;
    const rows: Row[] = [
      {
        what: `${size} participants at once, ${embedded ? "embedded" : "on Postgres"}`,
        figure: `confirmation p95 ${p95} ms, ${lost} lost, ${faults.length} failed requests, ${peak.toFixed(0)} MB`,
        target: `p95 ≤ 250 ms, none lost${embedded ? "" : ", under 1,000 MB"}`,
        met: p95 <= 250 && lost === 0 && faults.length === 0 && (embedded || peak < 1000),
        details: {
          p95WhileJoiningMs: p95Between(crowd, began, began + JOINING_MS),
          chats,
          submissions,
          firstFault: faults[0] ?? "",
        },
      },
    ];
    if (idleMs === null || !deadlineStudy) return rows;
    const seconds = Math.max(...(await gradingDelays(app, deadlineStudy))) / 1000;
    const p95Grading = p95Between(crowd, deadlineAt, gradedAt);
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
