import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { readTextFile } from "@/lib/base/input/server/read-text-file";
import { AppError } from "@/lib/base/shared/errors";
import { saveFile } from "@/lib/research/analysis/server/save-file";
import { DEFAULT_PROMPT } from "@/lib/research/goals/agent";
import type { ReportSettings } from "@/lib/research/goals/report";
import { reportText } from "@/lib/research/goals/report-table";
import { type MineOptions, mineGoals } from "@/lib/research/goals/server/mine-goals";
import { benchmarkModel, embeddingsModel, type ModelChoice } from "@/lib/research/goals/server/models";
import { readJsonFile } from "@/lib/research/goals/server/read-json-file";
import { reportGoals } from "@/lib/research/goals/server/report-goals";
import { fingerprint, resultsPathOf } from "@/lib/research/goals/server/results-file";
import { type RunOptions, runGoals } from "@/lib/research/goals/server/run-goals";
import { printJson } from "../shared/options";

const MAX_PROMPT_BYTES = 100_000;
const DEFAULT_EMBEDDINGS_MODEL = "text-embedding-3-small";

export interface MineFlags extends Omit<MineOptions, "embeddings" | "onProgress"> {
  out: string;
  force?: boolean;
  embeddingsModel?: string;
  embeddingsEndpoint?: string;
  json?: boolean;
}

export async function mine(repository: string, flags: MineFlags): Promise<void> {
  if (flags.minBugs > flags.maxBugs) throw new AppError("invalid", "--min-bugs is more than --max-bugs.");
  if (!flags.force && !(await isReplaceable(flags.out))) {
    throw new AppError(
      "conflict",
      `${flags.out} has been edited, or is not mined goals. Give another --out, or --force.`,
    );
  }
  const choice = {
    name: flags.embeddingsModel ?? DEFAULT_EMBEDDINGS_MODEL,
    endpoint: flags.embeddingsEndpoint ?? "default",
  };
  const embeddings =
    flags.embeddingsModel || flags.embeddingsEndpoint ? embeddingsModel(choice, process.env) : undefined;
  const mined = await mineGoals(repository, { ...flags, embeddings, onProgress: console.error });
  await saveFile(flags.out, `${JSON.stringify(mined, null, 2)}\n`);

  const { commits, bugs } = mined.mining;
  if (flags.json) return printJson(mined);
  for (const [index, goal] of mined.goals.entries())
    print(`${index + 1}. ${goal.title}: ${goal.bugs.length} bugs`);
  print(`Commits: ${commits}. Bugs fixed: ${bugs}. Goals: ${mined.goals.length}, written to ${flags.out}.`);
  if (bugs === 0)
    print(
      "No bug fixes were found. If the commit messages do not say what is a fix, add --issues and --pulls.",
    );
  else if (mined.goals.length === 0)
    print("No bugs were close enough. Try a lower --min-bugs or --threshold, or more --window-days.");
}

/** Mining again must not wipe out a researcher's edits. */
async function isReplaceable(file: string): Promise<boolean> {
  if (!existsSync(file) || !statSync(file).isFile() || statSync(file).size === 0) return true;
  const schema = z.object({ mining: z.object({ fingerprint: z.string() }), goals: z.unknown() });
  const earlier = await readJsonFile(file, schema).catch(() => null);
  return earlier?.mining.fingerprint === fingerprint(earlier?.goals ?? null);
}

export interface RunFlags
  extends Omit<RunOptions, "out" | "prompt" | "agent" | "judge" | "onProgress">,
    Omit<ModelChoice, "name"> {
  out?: string;
  prompt?: string;
  model?: string;
  judgeModel?: string;
  judgeEndpoint?: string;
  judgeTemperature?: number;
  nameControl: boolean;
  json?: boolean;
}

export async function run(file: string, flags: RunFlags): Promise<void> {
  const judge = {
    ...flags,
    name: flags.judgeModel ?? flags.model,
    endpoint: flags.judgeEndpoint ?? flags.endpoint,
    api: flags.judgeEndpoint ? undefined : flags.api,
    temperature: flags.judgeTemperature,
  };
  const summary = await runGoals(file, {
    ...flags,
    toolCalls: flags.api && true,
    rounds: [...new Set([...(flags.nameControl ? [0] : []), ...flags.rounds])],
    out: flags.out ?? resultsPathOf(file),
    prompt: flags.prompt ? (await readTextFile(flags.prompt, MAX_PROMPT_BYTES)).trim() : DEFAULT_PROMPT,
    agent: benchmarkModel({ ...flags, name: flags.model }, process.env),
    judge: benchmarkModel(judge, process.env),
    onProgress: console.error,
  });
  const { complete, failed, unfinished, calls, tokens, results } = summary;
  if (flags.json) printJson(summary);
  else {
    print(
      `Trials: ${complete} complete, ${failed} failed, ${unfinished} unfinished. New calls: ${calls}, with ${tokens} tokens.`,
    );
    if (summary.rehearsal) print("The rehearsal model was used, so this run is not a real result.");
    print(`Next: interject goals report ${results}`);
  }
  if (failed + unfinished > 0) {
    const causes = summary.errors.slice(0, 5).join("\n");
    throw new AppError(
      "unavailable",
      `${causes}\nRun the command again to resume. Add --retry to ask again for replies that could not be read.`,
    );
  }
}

export interface ReportFlags extends ReportSettings {
  html?: string;
  json?: boolean;
}

export async function report(files: string[], { html, json, ...settings }: ReportFlags): Promise<void> {
  const results = files.map((file) =>
    /\.json$/i.test(file) && existsSync(resultsPathOf(file)) ? resultsPathOf(file) : file,
  );
  const built = await reportGoals(results, settings);
  const page = html ?? `${results[0]?.replace(/(\.results)?\.jsonl$/, "")}.report.html`;
  if ([...files, ...results].some((file) => resolve(file) === resolve(page))) {
    throw new AppError("invalid", `The page would replace ${page}. Give another --html.`);
  }
  if (html || !json) {
    const { reportHtml } = await import("@/lib/research/goals/report-html");
    await saveFile(page, reportHtml(built));
  }
  if (json) printJson(built);
  else print(`${reportText(built)}\n\nCharts, and each insight beside its best-matching bug: ${page}`);
}

/** Names come from repositories and providers, and must not steer the terminal. */
function print(text: string): void {
  console.log(text.replace(/[^\P{Cc}\n]/gu, "\ufffd"));
}
