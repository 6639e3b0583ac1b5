import type { Command } from "commander";
import type { SavedVersion } from "@/lib/research/console/versions/server/save-version";
import { type ConsoleOptions, consoleClient, withConsoleOptions } from "../shared/console-client";
import { printJson } from "../shared/options";

export function registerPush(program: Command): void {
  withConsoleOptions(program.command("push"))
    .description("save a study file and its tasks as a new version")
    .argument("<file>", "the study's YAML file")
    .option("--json", "print {study, version, changed}")
    .action(push);
}

async function push(file: string, options: ConsoleOptions & { json?: boolean }): Promise<void> {
  const { readStudyFile } = await import("@/lib/definitions/study/server/read-study-file");
  const { yaml, tasks } = await readStudyFile(file);
  const saved = await consoleClient(options).json<SavedVersion & { warnings?: string[] }>(
    "/api/admin/studies",
    {
      body: { yaml, tasks },
    },
  );
  for (const warning of saved.warnings ?? []) console.error(`Warning: ${warning}`);
  if (options.json) return printJson(saved);
  const { study, version, changed } = saved;
  console.log(
    changed ? `Saved ${study} as version ${version}.` : `${study} is unchanged since version ${version}.`,
  );
}
