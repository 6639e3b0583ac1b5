import { readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { startApp } from "@/e2e/support/app";
import type { Change } from "@/lib/definitions/events/types/workspace";
import { joinAndStart } from "@/lib/definitions/study/server/study.fixture";
import { ingestEvents } from "@/lib/participant/ingest/server/ingest-events";
import { ScriptedPage } from "@/lib/research/authorship/page.fixture";
import { timed } from "./cost";
import { withFinishedStudy } from "./finished-study";
import type { Row } from "./row";

const MOST_MB = 200;
/** A longer pause is shortened to this. It still starts a new code state. */
const LONGEST_PAUSE_MS = 2000;

interface Trace {
  txns: { time: string; patches: Change[] }[];
}

function measureTrace({ txns }: Trace, times: number): Promise<Row> {
  return withFinishedStudy(async ({ url, db, services, study }) => {
    const participant = await joinAndStart(services, study);
    const page = new ScriptedPage(services.now()).open("", participant.attemptId ?? "");
    function deliver(): Promise<unknown> {
      services.advance(page.time - services.now());
      return ingestEvents(services, participant, page.takeBatch());
    }
    await db.participant.update({
      where: { id: participant.id },
      data: { mode: "bot", deadline: new Date("2040") },
    });
    for (let round = 0; round < times; round++) {
      page.edit("reset", [0, page.code.length, ""]);
      for (const [index, { time, patches }] of txns.entries()) {
        const pause = Date.parse(time) - Date.parse(txns[index - 1]?.time ?? time);
        if (pause > 0) page.wait(Math.min(pause, LONGEST_PAUSE_MS));
        page.edit("typed", ...patches);
        if (index % 400 === 0) await deliver();
      }
    }
    await deliver();
    const app = await startApp({ env: { DATABASE_URL: url } });
    const out = path.join(app.folder, "export.zip");
    const cost = await timed(
      app,
      "export",
      study,
      "--only",
      "bot",
      "--format",
      "progsnap2",
      "--out",
      out,
    ).finally(app.stop);
    return {
      what: `ProgSnap2 export of ${txns.length * times} edits`,
      figure: `${cost.serverMegabytes.toFixed(0)} MB more in the server, ${cost.megabytes.toFixed(0)} MB with the command, ${cost.seconds.toFixed(1)} s`,
      target: `≤ ${MOST_MB} MB more in the server`,
      met: cost.serverMegabytes <= MOST_MB,
    };
  }, 0);
}

export async function measureProgSnap2(): Promise<Row[]> {
  const file = process.env.BENCH_TRACE;
  if (!file)
    return [{ what: "ProgSnap2 export", figure: "not measured: set BENCH_TRACE", target: "", met: false }];
  const trace: Trace = JSON.parse(gunzipSync(readFileSync(file)).toString());
  return [await measureTrace(trace, 1), await measureTrace(trace, 10)];
}
