import { join } from "node:path";
import type { Command } from "commander";
import { printJson } from "../shared/options";

interface Options {
  json?: boolean;
  html?: string;
  baseline?: string;
  scripts?: string;
}

export function registerAnalyze(program: Command): void {
  program
    .command("analyze")
    .description("report on an export, with no server")
    .argument("<export>", "an export's folder or .zip; attempts.csv and answers.csv are enough")
    .option("--json", "print the whole report as JSON")
    .option("--html <file>", "write the whole report, with its figures, as one page")
    .option("--baseline <condition>", "the condition that the others are compared with")
    .option("--scripts <dir>", "write R and Python scripts that reproduce the comparisons, with their data")
    .action(async (path: string, { json, html, baseline, scripts }: Options) => {
      const { readExport } = await import("@/lib/research/analysis/server/read-export");
      const { buildReport } = await import("@/lib/research/analysis/measures/report");
      const { reportText } = await import("@/lib/research/analysis/view/terminal");
      const { saveFile } = await import("@/lib/research/analysis/server/save-file");
      const dataset = await readExport(path);
      const report = buildReport(dataset, { baseline });
      if (html !== undefined) {
        const { reportPage } = await import("@/lib/research/analysis/html/report-html");
        await saveFile(html, reportPage(report));
      }
      if (scripts !== undefined) {
        const { scriptFiles } = await import("@/lib/research/analysis/server/script-files");
        for (const { file, text } of await scriptFiles(dataset, baseline))
          await saveFile(join(scripts, file), text);
      }
      if (json) printJson(report);
      else console.log(reportText(report));
      for (const written of [html, scripts]) if (written !== undefined) console.error(`Wrote ${written}.`);
    });
}
