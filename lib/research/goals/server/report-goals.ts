import { AppError } from "@/lib/base/shared/errors";
import type { Goal } from "../goal";
import { buildReport, type GoalReport, type ReportSettings } from "../report";
import { type Trial, trialKey } from "../results";
import { readRecords } from "./results-file";

/** Each trial's last result counts, and only for goals as they stood at their file's last run. */
export async function reportGoals(files: string[], settings: ReportSettings): Promise<GoalReport> {
  const goals = new Map<string, Goal>();
  const latest = new Map<string, Trial>();
  const spent = { calls: 0, failedCalls: 0, tokens: 0 };
  const reportedModels = new Set<string>();
  for (const file of new Set(files)) {
    let current: Record<string, Goal> = {};
    for await (const record of readRecords(file)) {
      if (record.kind === "goals") current = record.goals;
      else if (record.kind === "trial") latest.set(trialKey(record), record);
      else {
        spent.calls++;
        spent.tokens += record.tokens;
        if (record.reply === null) spent.failedCalls++;
        else reportedModels.add(record.model);
      }
    }
    for (const [id, goal] of Object.entries(current)) goals.set(id, goal);
  }
  const trials = [...latest.values()].filter((trial) => goals.has(trial.goal));
  if (trials.length === 0) throw new AppError("invalid", `There are no trials yet in ${files.join(", ")}.`);
  return buildReport(
    { goals, trials, spent: { ...spent, reportedModels: [...reportedModels].sort() } },
    settings,
  );
}
