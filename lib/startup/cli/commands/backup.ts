import type { Command } from "commander";
import { backupFileName, describeBackup } from "@/lib/research/backup/format";
import {
  type ConsoleOptions,
  consoleToken,
  serverTransport,
  withConsoleOptions,
} from "../shared/console-client";
import { printJson } from "../shared/options";
import { showProgress } from "../shared/show-progress";

export function registerBackup(program: Command): void {
  withConsoleOptions(
    program
      .command("backup")
      .description("save all of the server's data as one file")
      .argument("[file]", "where to save it (default: a dated name in this folder)")
      .option("--out <file>", "another way to give the file")
      .option("--force", "replace a file of that name")
      .option("--json", "print the file's name and row counts as JSON"),
  ).action(
    async (
      named: string | undefined,
      options: ConsoleOptions & { out?: string; force?: boolean; json?: boolean },
    ) => {
      const { downloadBackup } = await import("@/lib/research/backup/server/transfer");
      const file = named ?? options.out ?? backupFileName(new Date().toISOString());
      const server = { transport: serverTransport(options), token: consoleToken(options) };
      console.error("Backing up…");
      const summary = await showProgress(options, "backup", () =>
        downloadBackup(server, file, options.force),
      );
      if (options.json) printJson({ file, ...summary });
      else console.log(`Saved ${describeBackup(summary)} to ${file}.`);
    },
  );
}
