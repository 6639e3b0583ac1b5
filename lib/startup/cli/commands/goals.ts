import { type Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { APIS, BUILT_IN_MODEL, modelSchema } from "@/lib/definitions/study/schema/model";
import { wholeNumber } from "../shared/options";
import type { MineFlags, ReportFlags, RunFlags } from "./goals-actions";

const commands = (): Promise<typeof import("./goals-actions")> => import("./goals-actions");

export function registerGoals(program: Command): void {
  const goals = program
    .command("goals")
    .description("test whether an agent finds the bugs that a team later fixed");
  const defaults = modelSchema.parse({});

  goals
    .command("mine")
    .description("cluster a repository's bug fixes into goals")
    .argument("<repo>", "a git repository with its whole history")
    .option("--out <file>", "where to write the goals", "goals.json")
    .option("--force", "replace the file even if it holds other goals")
    .option("--ref <name>", "the branch, tag or commit whose history is read", "HEAD")
    .option("--since <date>", "leave out commits before this day (YYYY-MM-DD)", day)
    .option("--issues <file>", "the output of gh issue list --json")
    .option("--pulls <file>", "the output of gh pr list --json")
    .option(
      "--window-days <n>",
      "the longest time from a goal's first fix to its last",
      wholeNumber(1, 365),
      90,
    )
    .option("--threshold <x>", "the least similarity (default: 0.2, or 0.35 with embeddings)", decimal(0, 1))
    .option("--min-bugs <n>", "the fewest bugs in a goal", wholeNumber(1, 100), 2)
    .option("--max-bugs <n>", "the most bugs in a goal", wholeNumber(1, 100), 12)
    .option("--embeddings-model <name>", "compare bugs by this model's embeddings, not by their words")
    .option("--embeddings-endpoint <name-or-url>", "where that model is")
    .option("--json", "print the goals as JSON too")
    .action(async (repo: string, flags: MineFlags) => (await commands()).mine(repo, flags));

  goals
    .command("run")
    .description("let an agent explore each goal, and have a judge score its insights")
    .argument("<file>", "a goals file")
    .option("--rounds <list>", "how many rounds the agent may explore, e.g. 1,2,3", list(0, 50), [1, 2, 3])
    .option("--no-name-control", "do not add a budget of zero rounds")
    .option("--goals <list>", "only these goals, counted from 1", list(1, 10_000))
    .option("--repo <folder>", "the repository, if it is not where the file says")
    .option("--out <file>", "the results, added to on each run (default: beside the goals)")
    .option("--model <name>", `the agent's model (default: INTERJECT_MODEL, or ${BUILT_IN_MODEL.name})`)
    .option("--endpoint <name-or-url>", "where it is, as in a study file", defaults.endpoint)
    .addOption(
      new Option("--api <name>", "use tool calls, as a study's agent does, through this API").choices(APIS),
    )
    .option("--temperature <x>", "the agent's temperature (default: not sent)", decimal(0, 2))
    .option("--prompt <file>", "the agent's system prompt")
    .option("--judge-model <name>", "the judge's model (default: the agent's)")
    .option("--judge-endpoint <name-or-url>", "where it is (default: the agent's)")
    .option("--judge-temperature <x>", "the judge's temperature (default: not sent)", decimal(0, 2))
    .option("--insights <n>", "how many insights to ask for", wholeNumber(1, 20), 5)
    .option("--tool-chars <n>", "the most characters in a tool's result", wholeNumber(200, 200_000), 8000)
    .option("--concurrency <n>", "how many model calls run at once", wholeNumber(1, 64), 4)
    .option(
      "--max-tokens <n>",
      "the most tokens that this command may spend",
      wholeNumber(1, 1e10),
      2_000_000,
    )
    .option("--reply-tokens <n>", "the most tokens in one reply", wholeNumber(16, 200_000), 4000)
    .addOption(
      new Option("--limit-field <name>", "how that limit is sent").choices([
        "max_tokens",
        "max_completion_tokens",
      ]),
    )
    .option("--timeout <seconds>", "how long one call may take", wholeNumber(1, 7200), 300)
    .option("--retry", "repeat the calls whose replies could not be read", false)
    .option("--json", "print the summary as JSON")
    .action(async (file: string, flags: RunFlags) => (await commands()).run(file, flags));

  goals
    .command("report")
    .description("summarise results by model and budget")
    .argument("[files...]", "results files, or the goals files beside them", ["goals.results.jsonl"])
    .option("--k <n>", "how many of the top insights count", wholeNumber(1, 20), 5)
    .option("--hit-score <n>", "the least score that is a hit", wholeNumber(2, 5), 4)
    .option("--require-evidence", "count only insights with checked evidence", false)
    .option("--html <file>", "where to write the page (default: beside the results)")
    .option("--json", "print the report as JSON")
    .action(async (files: string[], flags: ReportFlags) => (await commands()).report(files, flags));
}

function list(least: number, most: number): (value: string) => number[] {
  return (value) => [...new Set(value.split(",").map(wholeNumber(least, most)))].sort((a, b) => a - b);
}

function decimal(least: number, most: number): (value: string) => number {
  return (value) => {
    if (value.trim() !== "" && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}, such as 0.5.`);
  };
}

function day(value: string): string {
  if (z.iso.date().safeParse(value).success) return value;
  throw new InvalidArgumentError("Give a day as YYYY-MM-DD.");
}
