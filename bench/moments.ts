import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import type { App } from "@/e2e/support/app";
import type { Database } from "@/lib/base/db/database";
import { fromJson, toJson } from "@/lib/base/db/json";
import { openPostgres } from "@/lib/base/db/open-postgres";
import { mapValues } from "@/lib/base/shared/map-values";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import type { ProgressScoring } from "@/lib/research/console/progress-scores/progress-scores";
import { confirmationMs, gather, lostEvents, PACE } from "./crowd";
import { multiply } from "./export-data";
import { benchStudy, withApp } from "./rig";
import type { Row } from "./row";

/** The first four bots of a run all finish the study. */
const BOTS_A_RUN = 4;
const participantsSchema = z.coerce.number().int().min(4).max(1000).multipleOf(BOTS_A_RUN).default(100);
const JOINING_MS = 6000;
const TYPING_MS = 60_000;
const TARGET_SECONDS_EACH = 9;

/** Bots write much the same code, and people do not. With tasks of their own, they can share no score. */
async function giveEachTheirOwnTasks(db: Database, studyId: string): Promise<void> {
  const version = await db.version.findFirstOrThrow({ where: { studyId } });
  for (const [index, { id }] of (await db.participant.findMany({ where: { studyId } })).entries()) {
    const tasks = mapValues(fromJson<Record<string, TaskFiles>>(version.tasksJson), (files) => ({
      ...files,
      "statement.md": `${files["statement.md"]}\n${id}\n`,
    }));
    const number = index + 2;
    await db.version.create({ data: { ...version, number, tasksJson: toJson(tasks) } });
    await db.grade.updateMany({ where: { attempt: { participantId: id } }, data: { versionNumber: number } });
  }
}

async function finishedTrial(app: App, db: Database, participants: number): Promise<string> {
  const study = await app.addStudy("when-to-help");
  const runs = [5, 4, 3, 2].find((count) => participants % (count * BOTS_A_RUN) === 0) ?? 1;
  for (let seed = 1; seed <= runs; seed++)
    await app.cli("simulate", study, "--participants", `${BOTS_A_RUN}`, "--seed", `${seed}`);
  await multiply(db, study, participants / (runs * BOTS_A_RUN));
  await giveEachTheirOwnTasks(db, study);
  return study;
}

async function measure(app: App, db: Database, participants: number): Promise<Row[]> {
  const study = await finishedTrial(app, db, participants);
  const typing = await benchStudy(app, { chat: { seesCode: true } });
  const route = `/api/admin/studies/${study}/progress-scores`;
  const readings = new Set<number>();
  async function until(isEnough: (scoring: ProgressScoring) => boolean): Promise<ProgressScoring> {
    for (; ; await delay(500)) {
      const scoring = await app.admin.json<ProgressScoring>(route);
      readings.add(scoring.scored);
      if (scoring.waiting === 0 || isEnough(scoring)) return scoring;
    }
  }

  const start = performance.now();
  await app.admin.json(route, { body: {} });
  const killed = await until(({ scored }) => scored > 0);
  await app.kill();
  await app.restart();
  const finishing = until(() => false).then((scoring) => ({ ...scoring, at: performance.now() }));
  const crowd = gather(app, typing, 100, JOINING_MS);
  await delay(JOINING_MS);
  const from = performance.now();
  await Promise.race([finishing, delay(TYPING_MS, null, { ref: false })]);
  const to = performance.now();
  await crowd.stop();
  const { attempts, scored, at } = await finishing;

  const seconds = Math.round((at - start) / 1000);
  const moments = await db.event.count({ where: { type: "moment", dataJson: { contains: '"draw"' } } });
  const failed = crowd.faults.length + (await lostEvents(app, typing, crowd));
  const [p95 = 0, longest = 0] = [0.95, 1].map((share) => confirmationMs(crowd, from, to, share));
  return [
    {
      what: `Scoring the moments of ${participants} participants, with a restart`,
      figure: `${seconds} s for ${moments} drawn moments and ${await db.codeScore.count()} states of code`,
      target: `≤ ${TARGET_SECONDS_EACH * participants} s`,
      met: scored === attempts && seconds <= TARGET_SECONDS_EACH * participants,
    },
    {
      what: "Its progress, and resuming after the server is killed",
      figure: `killed at ${killed.scored} of ${attempts} attempts, ended at ${scored}; ${readings.size} counts shown`,
      target: "all scored",
      met: killed.waiting > 0 && scored === attempts && readings.size > 2,
    },
    {
      what: "100 typists during it, on Postgres",
      figure: `confirmation p95 ${p95} ms, longest ${longest} ms, ${failed} failed or lost`,
      target: "≤ 250 ms, longest ≤ 1 s",
      met: p95 <= 250 && longest <= 1000 && failed === 0,
    },
  ];
}

export function measureMoments(): Promise<Row[]> {
  const participants = participantsSchema.parse(process.env.BENCH_PARTICIPANTS);
  return withApp({ pace: PACE, embedded: false }, async (app) => {
    const { db, close } = await openPostgres(app.databaseUrl ?? "", () => {}, { silenceMs: 600_000 });
    return measure(app, db, participants).finally(close);
  });
}
