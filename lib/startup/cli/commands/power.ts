import { type Command, InvalidArgumentError } from "commander";
import { z } from "zod";
import { AppError } from "@/lib/base/shared/errors";
import { POWER_LIMITS, type PowerRequest, powerRequestSchema } from "@/lib/research/planning/request";
import { type ConsoleOptions, withConsoleOptions } from "../shared/console-client";
import { printJson, wholeNumber } from "../shared/options";

interface Options extends ConsoleOptions, Partial<PowerRequest> {
  pilot?: string;
  json?: boolean;
  html?: string;
  preregistration?: string;
}

export function registerPower(program: Command): void {
  withConsoleOptions(
    program
      .command("power")
      .description("simulate a study's design and analysis, to see how many participants it needs")
      .argument("<study>", "a study file, or the id of a study on the server")
      .option("--outcome <id>", "the outcome (default: the one that the report leads with)")
      .option(
        "--effect <size>",
        "the difference to detect, in the outcome's unit: 10, or chat=10 for each level",
        byLevel("one effect for every level", "chat=10"),
      )
      .option("--sd <size>", "the standard deviation between people, on one task or question", decimal)
      .option("--mean <size>", "the reference's mean, for seconds_to_pass and completed", decimal)
      .option("--correlation <r>", "between two values from one participant (default: 0.5)", decimal)
      .option("--pretest-correlation <r>", "between the pre-test and the outcome (default: 0.5)", decimal)
      .option(
        "--moments <n>",
        "for score_gain, the moments that a participant meets: 30, or error=10 for each trigger",
        byLevel("one number for all triggers together", "error=10"),
      )
      .option(
        "--effect-sd <size>",
        "for score_gain, how much the effect varies between people (default: sd / 10)",
        decimal,
      )
      .option("--pilot <export>", "an export's folder or .zip, to estimate whatever is not given")
      .option("--target <power>", "the power to aim for (default: 0.8)", decimal)
      .option("--participants <list>", "the total sizes to try, such as 40,80,120", (list: string) =>
        list.split(",").map(wholeNumber(4, POWER_LIMITS.participants)),
      )
      .option(
        "--simulations <n>",
        "studies at each size (default: up to 2000)",
        wholeNumber(100, POWER_LIMITS.simulations),
      )
      .option(
        "--seed <n>",
        "the same seed gives the same result (default: 1)",
        wholeNumber(0, Number.MAX_SAFE_INTEGER),
      )
      .option("--json", "print the result as JSON")
      .option("--html <file>", "write the result, with its plot, as one page")
      .option("--preregistration <file>", "write a draft preregistration that includes the result"),
  ).action(run);
}

async function run(name: string, options: Options): Promise<void> {
  const { readPlannedStudy } = await import("./read-planned-study");
  const { simulatePower } = await import("@/lib/research/planning/power");
  const { powerText } = await import("@/lib/research/planning/view/power-text");
  const { readExport } = await import("@/lib/research/analysis/server/read-export");
  const { saveFile } = await import("@/lib/research/analysis/server/save-file");
  const request = requestOf(options);
  const { planned, saved } = await readPlannedStudy(name, options);
  const pilot = options.pilot === undefined ? undefined : await readExport(options.pilot);
  const power = await simulatePower(planned, request, { pilot, onProgress });
  if (process.stderr.isTTY) process.stderr.clearLine(0);
  if (options.json) printJson(power);
  else console.log(powerText(power));
  if (options.html !== undefined) {
    const { powerPage } = await import("@/lib/research/planning/view/power-html");
    await saveFile(options.html, powerPage(power));
    console.error(`Wrote ${options.html}.`);
  }
  if (options.preregistration !== undefined) {
    const { preregistration } = await import("@/lib/research/planning/view/preregistration");
    await saveFile(options.preregistration, preregistration(planned, { saved, power }));
    console.error(`Wrote ${options.preregistration}.`);
  }
}

function onProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(`Simulating: ${Math.floor((100 * done) / total)}%\r`);
}

function requestOf(options: Options): PowerRequest {
  const { data, error } = z.object(powerRequestSchema.shape).safeParse(options);
  if (data) return data;
  const flag = (path: PropertyKey[]): string => String(path[0]).replace(/[A-Z]/g, "-$&").toLowerCase();
  throw new AppError(
    "invalid",
    error.issues.map(({ path, message }) => `--${flag(path)}: ${message}.`).join("\n"),
  );
}

function decimal(value: string): number {
  if (!/^[+-]?(\d+\.?\d*|\.\d+)$/.test(value.trim()))
    throw new InvalidArgumentError("Give a number, such as 0.5.");
  return Number(value);
}

function byLevel(
  one: string,
  example: string,
): (value: string, earlier: PowerRequest["effect"]) => PowerRequest["effect"] {
  return (value, earlier) => {
    const [, level, size = ""] = /^(?:([^=]+)=)?(.*)$/s.exec(value) ?? [];
    if (level === undefined && earlier === undefined) return decimal(size);
    if (level === undefined || typeof earlier === "number")
      throw new InvalidArgumentError(`Give ${one}, or name each one's level, as in ${example}.`);
    return { ...earlier, [level]: decimal(size) };
  };
}
