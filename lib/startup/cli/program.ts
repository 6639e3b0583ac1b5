import { Command } from "commander";
import manifest from "@/package.json";
import { registerAnalyze } from "./commands/analyze";
import { registerBackup } from "./commands/backup";
import { registerCheck } from "./commands/check";
import { registerExport } from "./commands/export";
import { registerGoals } from "./commands/goals";
import { registerGrade } from "./commands/grade";
import { registerImportTasks } from "./commands/import-tasks";
import { registerInstallPackages } from "./commands/install-packages";
import { registerPolicy } from "./commands/policy";
import { registerPower } from "./commands/power";
import { registerPreregister } from "./commands/preregister";
import { registerPush } from "./commands/push";
import { registerRestore } from "./commands/restore";
import { registerSimulate } from "./commands/simulate";
import { registerStart } from "./commands/start";
import { registerTexts } from "./commands/texts";

export function createProgram(): Command {
  const program = new Command("interject").description(manifest.description).version(manifest.version);
  registerStart(program);
  registerPush(program);
  registerCheck(program);
  registerTexts(program);
  registerGrade(program);
  registerImportTasks(program);
  registerInstallPackages(program);
  registerPolicy(program);
  registerSimulate(program);
  registerPower(program);
  registerPreregister(program);
  registerExport(program);
  registerAnalyze(program);
  registerGoals(program);
  registerBackup(program);
  registerRestore(program);
  return program;
}
