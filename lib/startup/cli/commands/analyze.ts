import type { Command } from "commander";
import { printJson } from "../shared/options";

interface Options {
  json?: boolean;
  html?: string;
  baseline?: string;
}

export function registerAnalyze(program: Command): void {
  program
    .command("analyze")
    .description("report on an export, with no server")
    .argument("<export>", "an export's folder or .zip; attempts.csv and answers.csv are enough")
    .option("--json", "print the whole report as JSON")
    .option("--html <file>", "write the whole report, with its figures, as one page")
    .option("--baseline <condition>", "the condition that the others are compared with")
    .action(async (path: string, { json, html, baseline }: Options) => {
      const { readExport } = await import("@/lib/research/analysis/server/read-export");
      const { buildReport } = await import("@/lib/research/analysis/measures/report");
      const { reportText } = await import("@/lib/research/analysis/view/terminal");
      const report = buildReport(await readExport(path), { baseline });
      if (html !== undefined) {
        const { reportPage } = await import("@/lib/research/analysis/html/report-html");
        const { saveFile } = await import("@/lib/research/analysis/server/save-file");
        await saveFile(html, reportPage(report));
      }
      if (json) printJson(report);
      else console.log(reportText(report));
      if (html !== undefined) console.error(`Wrote ${html}.`);
    });
}
