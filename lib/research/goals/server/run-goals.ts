import pLimit from "p-limit";
import { AppError } from "@/lib/base/shared/errors";
import { type AgentSettings, DEFAULT_PROMPT } from "../agent";
import type { Goal } from "../goal";
import { controlGoal, JUDGE_PROMPT } from "../judge";
import { type SetUp, type Trial, trialKey } from "../results";
import { runTrial } from "../run-trial";
import { type BenchmarkModel, Caller, type StoredCall } from "./caller";
import { checkGoal, loadGoals } from "./load-goals";
import { readTree } from "./read-tree";
import { fingerprint, openResults } from "./results-file";

export interface RunOptions extends AgentSettings {
  out: string;
  repo?: string;
  rounds: number[];
  /** Positions in the file, from 1. All goals if left out. */
  goals?: number[];
  agent: BenchmarkModel;
  judge: BenchmarkModel;
  concurrency: number;
  maxTokens: number;
  retry: boolean;
  onProgress?: (message: string) => void;
}

export interface RunSummary extends Record<Trial["status"], number> {
  results: string;
  rehearsal: boolean;
  /** Made by this run, as against reused. */
  calls: number;
  tokens: number;
  errors: string[];
}

export async function runGoals(file: string, options: RunOptions): Promise<RunSummary> {
  const { repository, goals } = await loadGoals(file, options.repo);
  const chosen = (options.goals ?? goals.map((_, index) => index + 1)).map((number) => {
    const goal = goals[number - 1];
    if (!goal)
      throw new AppError("invalid", `${file} has ${goals.length} goals, so there is no goal ${number}.`);
    return { number, goal, control: controlGoal(goals, number - 1) };
  });
  for (const { goal, number } of chosen) await checkGoal(repository, goal, `${file}: goal ${number}`);

  const earlier = new Map<string, StoredCall>();
  const written = new Set<string>();
  const results = await openResults(options.out, (record) => {
    if (record.kind === "trial") written.add(trialKey(record));
    if (record.kind !== "call") return;
    const { messages: _, ...call } = record;
    earlier.set(call.key, call);
  });
  const caller = new Caller({ ...options, earlier, save: results.append });
  const { prompt, insights, toolChars, toolCalls } = options;
  const settings = { prompt, insights, toolChars, ...(toolCalls && { toolCalls }) };
  const agent = setUp(
    options.agent,
    settings,
    (toolCalls ? ", tool calls" : "") +
      (prompt === DEFAULT_PROMPT ? "" : `, prompt ${fingerprint(prompt).slice(0, 6)}`),
  );
  const judge = setUp(options.judge, JUDGE_PROMPT, "");
  const counts = { complete: 0, failed: 0, unfinished: 0 };
  const errors = new Set<string>();
  const total = chosen.length * options.rounds.length;

  const runGoal = async ({
    goal,
    control,
    number,
  }: {
    goal: Goal;
    control?: Goal;
    number: number;
  }): Promise<void> => {
    const tree = await readTree(repository, goal.base);
    for (const rounds of options.rounds) {
      const tokens = { agent: 0, judge: 0 };
      const askAgent = caller.asker(options.agent, (cost) => (tokens.agent += cost));
      const askJudge = caller.asker(options.judge, (cost) => (tokens.judge += cost));
      const { controlScores, ...outcome } = await runTrial({
        goal,
        control,
        tree,
        rounds,
        settings,
        askAgent,
        askJudge,
      });
      const trial: Trial = {
        kind: "trial",
        goal: fingerprint(goal),
        agent,
        judge,
        rounds,
        ...outcome,
        control: control ? { goal: fingerprint(control), scores: controlScores } : null,
        tokens,
      };
      // Being stopped must not replace what an earlier run found.
      if (trial.status !== "unfinished" || !written.has(trialKey(trial))) results.append(trial);
      counts[trial.status]++;
      if (trial.error) errors.add(trial.error);
      const done = counts.complete + counts.failed + counts.unfinished;
      options.onProgress?.(
        `[${done}/${total}] goal ${number}, rounds ${rounds}: ${trial.status} (${caller.tokens} tokens spent)`,
      );
    }
  };

  try {
    results.append({
      kind: "goals",
      goals: Object.fromEntries(goals.map((goal) => [fingerprint(goal), goal])),
    });
    options.onProgress?.(`Running ${total} trials. Agent: ${agent.name}. Judge: ${judge.name}.`);
    const limit = pLimit(options.concurrency);
    const settled = await Promise.allSettled(chosen.map((entry) => limit(runGoal, entry)));
    for (const result of settled) if (result.status === "rejected") throw result.reason;
  } finally {
    await results.close();
  }
  const rehearsal = agent.rehearsal || judge.rehearsal;
  return {
    results: options.out,
    rehearsal,
    ...counts,
    calls: caller.calls,
    tokens: caller.tokens,
    errors: [...errors],
  };
}

function setUp({ name, rehearsal, settings }: BenchmarkModel, more: unknown, suffix: string): SetUp {
  return { id: fingerprint([name, rehearsal, settings, more]), name: name + suffix, rehearsal };
}
