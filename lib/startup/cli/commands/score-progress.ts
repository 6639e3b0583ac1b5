import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { counted } from "@/lib/base/shared/counted";
import { AppError } from "@/lib/base/shared/errors";
import {
  describeScoring,
  type ProgressScoring,
} from "@/lib/research/console/progress-scores/progress-scores";
import { type ConsoleOptions, consoleClient, withConsoleOptions } from "../shared/console-client";
import { printJson } from "../shared/options";

const POLL_MS = 2000;

export function registerScoreProgress(program: Command): void {
  withConsoleOptions(
    program
      .command("score-progress")
      .description("score the code of a study's ended attempts at each minute, run and randomised moment")
      .argument("<study>", "the study's id")
      .option("--json", "print {attempts, scored, waiting, failed, fault}"),
  ).action(async (study: string, options: ConsoleOptions & { json?: boolean }) => {
    const client = consoleClient(options);
    const path = `/api/admin/studies/${encodeURIComponent(study)}/progress-scores`;
    let scoring = await client.json<ProgressScoring>(path, { body: {} });
    for (let printed = -1; scoring.waiting > 0; scoring = await client.json<ProgressScoring>(path)) {
      if (scoring.scored !== printed) console.error(describeScoring(scoring));
      printed = scoring.scored;
      await sleep(POLL_MS);
    }
    if (options.json) printJson(scoring);
    else console.log(`${describeScoring(scoring)}.`);
    if (scoring.failed > 0) {
      const failed = counted(scoring.failed, "attempt");
      throw new AppError("unavailable", `${failed} could not be scored: ${scoring.fault}`);
    }
  });
}
