import { type Command, InvalidArgumentError, Option } from "commander";
import { MODES, type Mode } from "@/lib/definitions/study/vocabulary";
import { exportPath, FORMATS, type Format, modesSchema } from "@/lib/research/export/request";
import { type ConsoleOptions, consoleClient, withConsoleOptions } from "../shared/console-client";
import { showProgress } from "../shared/show-progress";

interface Options extends ConsoleOptions {
  out: string;
  format: Format;
  include?: Mode[];
  only?: Mode[];
  recruitmentIds?: boolean;
  force?: boolean;
}

export function registerExport(program: Command): void {
  withConsoleOptions(
    program
      .command("export")
      .description("save a study's data as a folder or a zip file")
      .argument("<study>", "the study's id")
      .requiredOption("--out <path>", "a new folder, or a name that ends in .zip")
      .addOption(
        new Option("--format <format>", "tables and events, or ProgSnap2").choices(FORMATS).default("tidy"),
      )
      .option(
        "--include <modes>",
        "add pilot, preview or bot data to the live data, e.g. bot,pilot",
        modeList,
      )
      .addOption(
        new Option("--only <modes>", "these modes, without the live data")
          .argParser(modeList)
          .conflicts("include"),
      )
      .option("--recruitment-ids", "add recruitment.csv, which says who each pseudonym is")
      .option("--force", "replace an earlier export at that path"),
  ).action(async (study: string, options: Options) => {
    const { checkDestination, saveExport } = await import("@/lib/research/export/server/save-export");
    await checkDestination(options.out, { replace: options.force ?? false, format: options.format });
    const response = await consoleClient(options).send(
      exportPath(study, {
        modes: options.only ?? ["live", ...(options.include ?? [])],
        format: options.format,
        recruitment: options.recruitmentIds ?? false,
      }),
    );
    const participants = await showProgress(options, "export", () =>
      saveExport(response.body ?? [], options.out),
    );
    console.log(`Exported "${study}" to ${options.out}.`);
    for (const { id, logProblems } of participants) {
      if (logProblems) console.error(`Warning: the log of participant ${id} is damaged: ${logProblems}.`);
    }
  });
}

function modeList(value: string, earlier: Mode[] = []): Mode[] {
  const modes = modesSchema.safeParse(value);
  if (!modes.success)
    throw new InvalidArgumentError(`Name some of ${MODES.join(", ")}, with commas between.`);
  return [...earlier, ...modes.data];
}
