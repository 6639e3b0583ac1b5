import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { App } from "@/e2e/support/app";
import { confirmationMs, gather, lostEvents, PACE, SOLUTION } from "./crowd";
import { withFinishedStudy } from "./finished-study";
import { benchStudy, withApp } from "./rig";
import type { Row } from "./row";

const JOINING_MS = 6000;
/** A short job is repeated, so that there are enough confirmations to judge it by. */
const SHORTEST_MS = 10_000;

function jobsOn(app: App, study: string): Record<string, () => Promise<unknown>> {
  const { admin, cli, folder } = app;
  const route = `/api/admin/studies/${study}`;
  const read = async (sent: Promise<Response>): Promise<string> => (await sent).text();
  const tasks = Array.from({ length: 12 }, (_, index) => ({
    name: `task-${index}`,
    task_description: "Make the checks pass.",
    function_signature: readFileSync("tasks/sales/starter.py", "utf8"),
    solution: `${SOLUTION}\ndef twice(n):\n    return 2 * n\n`,
    unit_test: "assert twice(2) == 4\nassert twice(0) == 0\n",
    type: "logic",
  }));
  return {
    export: () => cli("export", study, "--only", "bot", "--force", "--out", path.join(folder, "export.zip")),
    report: () => read(admin.send(`${route}/report?mode=bot&format=view`)),
    backup: () => cli("backup", "--force"),
    async import() {
      const lines = await read(
        admin.send("/api/admin/tasks/import", { body: { file: "tasks.json", text: JSON.stringify(tasks) } }),
      );
      if (!lines.includes('"imported"')) throw new Error(lines);
    },
    erasure: () => admin.send(`${route}/participants?mode=bot`, { method: "DELETE" }),
  };
}

async function besideTypists(app: App, study: string, typists: number, where: string): Promise<Row[]> {
  const typing = await benchStudy(app, { chat: { seesCode: true } });
  const crowd = gather(app, typing, typists, JOINING_MS);
  await delay(2 * JOINING_MS);
  const spans: { name: string; from: number; to: number; firstMs: number }[] = [];
  for (const [name, job] of Object.entries(jobsOn(app, study))) {
    const from = performance.now();
    await job();
    const firstMs = performance.now() - from;
    while (name !== "erasure" && performance.now() - from < SHORTEST_MS) await job();
    spans.push({ name, from, to: performance.now(), firstMs });
  }
  await crowd.stop();
  const failed = crowd.faults.length + (await lostEvents(app, typing, crowd));
  return spans.map(({ name, from, to, firstMs }) => {
    const [p95 = 0, longest = 0] = [0.95, 1].map((share) => confirmationMs(crowd, from, to, share));
    return {
      what: `${typists} typists during ${name}, ${where}`,
      figure: `confirmation p95 ${p95} ms, longest ${longest} ms, ${failed} failed or lost; the job took ${(firstMs / 1000).toFixed(1)} s`,
      target: "≤ 250 ms, longest ≤ 1 s",
      met: p95 <= 250 && longest <= 1000 && failed === 0,
    };
  });
}

export function measureHeavyWork(): Promise<Row[]> {
  return withFinishedStudy(async ({ url, study, grow }) => {
    const onPostgres = <Result>(work: (app: App) => Promise<Result>): Promise<Result> =>
      withApp({ pace: PACE, env: { DATABASE_URL: url } }, work);
    await grow(200);
    const embedded = await withApp({ pace: PACE, embedded: true }, async (app) => {
      const file = path.join(app.folder, "200.jsonl.gz");
      await onPostgres((source) => source.cli("backup", file));
      await app.cli("restore", file);
      return besideTypists(app, study, 25, "200 embedded");
    });
    await grow(1000);
    return [...embedded, ...(await onPostgres((app) => besideTypists(app, study, 100, "1,000 on Postgres")))];
  });
}
