import { isAppError, messageOf } from "@/lib/base/shared/errors";
import type { Tree } from "@/lib/participant/assistant/agent/tree";
import { type AgentSettings, runAgent } from "./agent";
import type { Goal } from "./goal";
import { judgeQuestion } from "./judge";
import type { Ask } from "./question";
import type { Scores, Trial } from "./results";

export interface TrialOutcome extends Pick<Trial, "insights" | "scores" | "status" | "error"> {
  controlScores: Scores;
}

/** Runs the agent, then the judge. A call that fails leaves a gap and marks the trial; it is never a score. */
export async function runTrial(options: {
  goal: Goal;
  control: Goal | undefined;
  tree: Tree;
  rounds: number;
  settings: AgentSettings;
  askAgent: Ask;
  askJudge: Ask;
}): Promise<TrialOutcome> {
  const { goal, control, tree, rounds, settings, askAgent, askJudge } = options;
  const problems: { error: string; stopped: boolean }[] = [];
  const note =
    (role: string) =>
    (error: unknown): null => {
      problems.push({ error: `${role}: ${messageOf(error)}`, stopped: isAppError(error, "rate_limited") });
      return null;
    };

  const insights = await runAgent({ title: goal.title, tree, rounds, settings, ask: askAgent }).catch(
    note("Agent"),
  );
  const scores: Scores = [];
  const controlScores: Scores = [];
  for (const insight of insights ?? []) {
    const row = await Promise.all(
      [...goal.bugs, ...(control?.bugs ?? [])].map((bug) =>
        askJudge(judgeQuestion(insight, bug)).then(({ score }) => score, note("Judge")),
      ),
    );
    scores.push(row.slice(0, goal.bugs.length));
    controlScores.push(row.slice(goal.bugs.length));
  }

  const problem = problems.find(({ stopped }) => !stopped) ?? problems[0];
  const status = !problem ? "complete" : problem.stopped ? "unfinished" : "failed";
  return { insights, scores, controlScores, status, error: problem?.error };
}
