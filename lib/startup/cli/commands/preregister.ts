import type { Command } from "commander";
import { type ConsoleOptions, withConsoleOptions } from "../shared/console-client";

export function registerPreregister(program: Command): void {
  withConsoleOptions(
    program
      .command("preregister")
      .description("print a draft preregistration, in Markdown")
      .argument("<study>", "a study file, or the id of a study on the server"),
  ).action(async (name: string, options: ConsoleOptions) => {
    const { readPlannedStudy } = await import("./read-planned-study");
    const { preregistration } = await import("@/lib/research/planning/view/preregistration");
    const { planned, saved } = await readPlannedStudy(name, options);
    process.stdout.write(preregistration(planned, { saved }));
  });
}
