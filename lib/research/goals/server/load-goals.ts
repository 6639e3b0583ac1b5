import { dirname, resolve } from "node:path";
import { AppError } from "@/lib/base/shared/errors";
import { type Goal, goalFileSchema } from "../goal";
import { commonAncestor, openRepository, resolveCommit } from "./git";
import { readJsonFile } from "./read-json-file";

export async function loadGoals(file: string, repo?: string): Promise<{ repository: string; goals: Goal[] }> {
  const { repository, goals } = await readJsonFile(file, goalFileSchema);
  if (goals.length === 0) throw new AppError("invalid", `${file} has no goals.`);
  const path = repo ?? resolve(dirname(file), repository ?? ".");
  try {
    return { repository: await openRepository(path), goals };
  } catch (error) {
    if (repo || !(error instanceof AppError)) throw error;
    throw new AppError(error.code, `${error.message} Name the goals' repository with --repo.`);
  }
}

/** Goals are edited by hand, so before anything is paid for, each is checked not to show the agent its answers. */
export async function checkGoal(repository: string, goal: Goal, label: string): Promise<void> {
  const refusal = (cause: string): AppError => new AppError("invalid", `${label}: ${cause}`);
  const find = async (name: string): Promise<string> => {
    const hash = await resolveCommit(repository, name);
    if (!hash) throw refusal(`${repository} has no commit ${name}.`);
    return hash;
  };
  const base = await find(goal.base);
  for (const { summary, commits } of goal.bugs) {
    if (summary.includes(" ") && goal.title.toLowerCase().includes(summary.toLowerCase())) {
      throw refusal(`The title gives away the bug "${summary}".`);
    }
    for (const name of commits) {
      const fix = await find(name);
      if (fix === base || (await commonAncestor(repository, [base, fix])) !== base) {
        throw refusal(`The base ${goal.base} does not precede the fix ${name}.`);
      }
    }
  }
}
