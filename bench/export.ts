import { readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { type App, startApp } from "@/e2e/support/app";
import { openPostgres } from "@/lib/base/db/open-postgres";
import { parseCsv } from "@/lib/base/input/csv";
import { openExport } from "@/lib/research/export/server/open-export";
import { type Cost, timed } from "./cost";
import { KEYSTROKES } from "./export-data";
import { type FinishedStudy, withFinishedStudy } from "./finished-study";
import type { Row } from "./row";
import { median, trials } from "./statistics";

const TARGET = { share: 0.5, megabytes: 400, ratio: 12, reportSeconds: 2 };

async function checkSize(file: string, participants: number): Promise<void> {
  const zip = await openExport(file);
  const text = await zip.text("attempts.csv", 1e8).finally(zip.close);
  const { rows } = parseCsv(text, { file, required: ["keystrokes"] });
  const keystrokes = rows.reduce((sum, { cells }) => sum + Number(cells.keystrokes), 0);
  if (keystrokes !== participants * KEYSTROKES) throw new Error(`The export has ${keystrokes} keystrokes.`);
}

/** The round of median length, with the highest memory of any round. */
async function exportAndAnalyse(app: App, study: string, participants: number, count: number): Promise<Cost> {
  const file = path.join(app.folder, `${study}.zip`);
  const rounds = await trials(count, async () => {
    const exported = await timed(app, "export", study, "--only", "bot", "--out", file);
    const analysed = await timed(app, "analyze", file, "--html", `${file}.html`);
    await checkSize(file, participants);
    await rm(file);
    const [exporting, analysing] = [exported, analysed].map(
      (cost) =>
        `${cost.seconds.toFixed(1)} s (server ${cost.serverSeconds.toFixed(1)} s), ${cost.megabytes.toFixed(0)} MB`,
    );
    console.error(`${participants} participants: export ${exporting}; analysis ${analysing}`);
    return {
      ...exported,
      seconds: exported.seconds + analysed.seconds,
      megabytes: Math.max(exported.megabytes, analysed.megabytes),
    };
  });
  const middle = rounds.toSorted((a, b) => a.seconds - b.seconds)[count >> 1] as Cost;
  return { ...middle, megabytes: Math.max(...rounds.map(({ megabytes }) => megabytes)) };
}

async function onFreshServer<Result>(
  { url }: FinishedStudy,
  measure: (app: App) => Promise<Result>,
  binary?: string,
): Promise<Result> {
  const app = await startApp({ env: { DATABASE_URL: url }, binary });
  return measure(app)
    .catch((cause: unknown) => Promise.reject(new Error(`The server said:\n${app.output()}`, { cause })))
    .finally(app.stop);
}

/** The bundled study as another release stores it, which is the only form that it can read. */
async function storedStudyOf(binary: string): Promise<{ definitionJson: string; tasksJson: string }> {
  const app = await startApp({ binary });
  await app.kill("SIGTERM");
  const { db, close } = await openPostgres(app.databaseUrl ?? "", () => {});
  return db.version
    .findFirstOrThrow({ where: { studyId: "need-help" }, select: { definitionJson: true, tasksJson: true } })
    .finally(() => close().then(app.stop));
}

/** The same participants under another release, which must not see the migrations that came after it. */
async function beside(checkout: string): Promise<Cost> {
  const binary = path.resolve(checkout, "bin/interject.mjs");
  const stored = await storedStudyOf(binary);
  return withFinishedStudy(async (data) => {
    await data.grow(1000);
    await data.db.version.updateMany({ data: stored });
    const known = readdirSync(path.join(checkout, "prisma/migrations"));
    await data.db.$executeRaw`DELETE FROM "_prisma_migrations" WHERE migration_name <> ALL(${known})`;
    return onFreshServer(data, (app) => exportAndAnalyse(app, data.study, 1000, 3), binary);
  });
}

export async function measureExport(): Promise<Row[]> {
  const other = process.env.BENCH_BESIDE ? await beside(process.env.BENCH_BESIDE) : null;
  return withFinishedStudy(async (data) => {
    const measure = (participants: number, rounds: number): Promise<Cost> =>
      onFreshServer(data, (app) => exportAndAnalyse(app, data.study, participants, rounds));
    await data.grow(100);
    await onFreshServer(data, data.deriveInBackground);
    const small = await measure(100, 3);
    await data.grow(1000);
    await data.forgetDerived();
    const underived = await measure(1000, 1);
    await onFreshServer(data, data.deriveInBackground);
    const large = await measure(1000, 3);
    const ratio = large.seconds / small.seconds;
    const describe = ({ seconds, megabytes }: Cost): string =>
      `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB extra`;
    return [
      {
        what: "Export and analysis of 1,000 participants with 4,000 keystrokes each",
        figure: `${describe(large)}, ${ratio.toFixed(1)}× the time for 100; ${other ? `beside it ${describe(other)}` : "set BENCH_BESIDE to compare"}`,
        target: `Half the time, ≤ ${TARGET.megabytes} MB extra, ≤ ${TARGET.ratio}×`,
        met:
          large.seconds <= (other?.seconds ?? 0) * TARGET.share &&
          large.megabytes <= TARGET.megabytes &&
          ratio <= TARGET.ratio,
        details: { ...large, secondsFor100: small.seconds },
      },
      {
        what: "The same before anything is derived, as right after an upgrade",
        figure: describe(underived),
        target: "",
        met: true,
      },
    ];
  });
}

export function measureReport(): Promise<Row[]> {
  return withFinishedStudy(async (data) => {
    await data.grow(200);
    return onFreshServer(data, async (app) => {
      async function open(): Promise<number> {
        const began = performance.now();
        await app.admin.json(`/api/admin/studies/${data.study}/report?format=view&mode=bot`);
        return (performance.now() - began) / 1000;
      }
      const first = await open();
      const again = median(await trials(3, () => data.addOne().then(open)));
      return [
        {
          what: "The console's report for 200, opened again after one more finishes",
          figure: `${again.toFixed(2)} s; ${first.toFixed(1)} s with nothing derived`,
          target: `≤ ${TARGET.reportSeconds} s`,
          met: again <= TARGET.reportSeconds,
        },
      ];
    });
  });
}
