import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { type App, startApp } from "@/e2e/support/app";
import { emptyPostgres } from "@/lib/base/db/database.fixture";
import { openPostgres } from "@/lib/base/db/open-postgres";
import { parseCsv } from "@/lib/base/input/csv";
import { testServices } from "@/lib/base/services/services.fixture";
import { seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { openExport } from "@/lib/research/export/server/open-export";
import { addScriptedBot, KEYSTROKES, multiply } from "./export-data";
import type { Row } from "./row";

const SCRIPTED_BOTS = 10;
const ROUNDS = 3;
const TARGET = { seconds: 60, megabytes: 300, ratio: 12 };

interface Cost {
  seconds: number;
  serverSeconds: number;
  /** The command's peak, and the server's growth while it ran. */
  megabytes: number;
}

type Measured = Cost & { exporting: number };

/** Linux only. A process that has just ended has none. */
function residentMegabytes(pid: number | undefined): number {
  try {
    return (
      (Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) * 1024) / 1e6
    );
  } catch {
    return 0;
  }
}

/** Of the server so far. Unlike elapsed time, it says little about what else the machine is doing. */
function processorSeconds(pid: number | undefined): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11) ?? [];
  return (Number(user) + Number(system)) / 100;
}

async function timed(app: App, ...command: string[]): Promise<Cost> {
  const resting = residentMegabytes(app.pid());
  if (resting === 0) throw new Error("This benchmark reads memory use from /proc, which this system lacks.");
  const usedBefore = processorSeconds(app.pid());
  const startedAt = performance.now();
  const running = app.cli(...command);
  let megabytes = 0;
  const sampler = setInterval(() => {
    const used = residentMegabytes(running.child.pid) + Math.max(0, residentMegabytes(app.pid()) - resting);
    megabytes = Math.max(megabytes, used);
  }, 50);
  await running.finally(() => clearInterval(sampler));
  return {
    seconds: (performance.now() - startedAt) / 1000,
    serverSeconds: processorSeconds(app.pid()) - usedBefore,
    megabytes,
  };
}

async function checkSize(file: string, participants: number): Promise<void> {
  const zip = await openExport(file);
  const text = await zip.text("attempts.csv", 1e8).finally(zip.close);
  const { rows } = parseCsv(text, { file, required: ["keystrokes"] });
  const keystrokes = rows.reduce((sum, { cells }) => sum + Number(cells.keystrokes), 0);
  if (keystrokes !== participants * KEYSTROKES) throw new Error(`The export has ${keystrokes} keystrokes.`);
}

/** The round of median length, with the highest memory of any round. */
async function measure(app: App, study: string, participants: number): Promise<Measured> {
  const file = path.join(app.folder, `${study}.zip`);
  const rounds: Measured[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const exported = await timed(app, "export", study, "--only", "bot", "--out", file);
    const analysed = await timed(app, "analyze", file, "--html", `${file}.html`);
    await checkSize(file, participants);
    await rm(file);
    const [exporting, analysing] = [exported, analysed].map(
      (cost) =>
        `${cost.seconds.toFixed(1)} s (server ${cost.serverSeconds.toFixed(1)} s), ${cost.megabytes.toFixed(0)} MB`,
    );
    console.error(`${participants} participants: export ${exporting}; analysis ${analysing}`);
    rounds.push({
      seconds: exported.seconds + analysed.seconds,
      exporting: exported.seconds,
      serverSeconds: exported.serverSeconds,
      megabytes: Math.max(exported.megabytes, analysed.megabytes),
    });
  }
  const median = rounds.toSorted((a, b) => a.seconds - b.seconds)[ROUNDS >> 1] as Measured;
  return { ...median, megabytes: Math.max(...rounds.map(({ megabytes }) => megabytes)) };
}

async function measureOnFreshServer(
  databaseUrl: string,
  study: string,
  participants: number,
): Promise<Measured> {
  const app = await startApp({ env: { DATABASE_URL: databaseUrl } });
  return measure(app, study, participants).finally(app.stop);
}

export async function measureExport(): Promise<Row[]> {
  const postgres = await emptyPostgres();
  const database = await openPostgres(postgres.url, () => {});
  try {
    console.error("Making participants to export");
    const services = await testServices({ db: database.db });
    const study = await seedStudy(services);
    for (let rating = 1; rating <= SCRIPTED_BOTS; rating++) await addScriptedBot(services, study, rating);
    await services.close();
    await multiply(database.db, study, 100 / SCRIPTED_BOTS);
    const small = await measureOnFreshServer(postgres.url, study, 100);
    await multiply(database.db, study, 10);
    const large = await measureOnFreshServer(postgres.url, study, 1000);
    const ratio = large.seconds / small.seconds;
    return [
      {
        what: "Export and analysis of 1,000 participants with 4,000 keystrokes each",
        figure: `${large.seconds.toFixed(1)} s, ${large.megabytes.toFixed(0)} MB extra, ${ratio.toFixed(1)}× the time for 100`,
        target: `≤ ${TARGET.seconds} s, ≤ ${TARGET.megabytes} MB extra, ≤ ${TARGET.ratio}×`,
        met: large.seconds <= TARGET.seconds && large.megabytes <= TARGET.megabytes && ratio <= TARGET.ratio,
        details: { ...large, secondsFor100: small.seconds },
      },
    ];
  } finally {
    await database.close();
    await postgres.drop();
  }
}
