import { average } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";
import { seededRandom } from "@/lib/base/shared/random";
import type { Goal } from "./goal";
import { type Estimate, estimate, type MeasureSettings, type Measures, measure } from "./measures";
import type { CheckedInsight, Scores, SetUp, Trial } from "./results";

export interface ReportSettings extends MeasureSettings {
  /** Leaves out insights that have no checked evidence. Zero rounds, which can have none, is exempt. */
  requireEvidence: boolean;
}

/** One agent at one budget under one judge. Its measures are of complete trials only. */
export interface ReportRow extends Record<Trial["status"], number> {
  agent: string;
  judge: string;
  rehearsal: boolean;
  rounds: number;
  measures: Measures<Estimate> | null;
  /** The same insights against another goal's bugs. */
  control: Measures<Estimate> | null;
  insights: number;
  insightsWithEvidence: number;
  /** The mean for a complete trial, counting shared rounds in full. */
  tokens: { agent: number; judge: number } | null;
}

export interface TrialDetail extends Pick<Trial, "rounds" | "status" | "error"> {
  agent: string;
  judge: string;
  insights: (CheckedInsight & { best: { bug: string; score: number } | null })[];
}

export interface GoalReport {
  settings: ReportSettings;
  warnings: string[];
  /** Everything in the results files, each call once. */
  spent: { calls: number; failedCalls: number; tokens: number; reportedModels: string[] };
  rows: ReportRow[];
  goals: (Goal & { trials: TrialDetail[] })[];
}

/** Few enough goals that a bootstrap interval is too narrow. */
const FEW_GOALS = 10;

export function buildReport(
  { goals, trials, spent }: { goals: Map<string, Goal>; trials: Trial[]; spent: GoalReport["spent"] },
  settings: ReportSettings,
): GoalReport {
  const agentName = namer(trials.map((trial) => trial.agent));
  const judgeName = namer(trials.map((trial) => trial.judge));
  const names = (trial: Trial): { agent: string; judge: string } => ({
    agent: agentName(trial.agent),
    judge: judgeName(trial.judge),
  });
  // In a fixed order, so that the intervals do not depend on which trial finished first.
  const sorted = trials.toSorted(
    (a, b) =>
      agentName(a.agent).localeCompare(agentName(b.agent), "en") ||
      judgeName(a.judge).localeCompare(judgeName(b.judge), "en") ||
      a.rounds - b.rounds ||
      a.goal.localeCompare(b.goal, "en"),
  );
  const rows = [
    ...groupBy(sorted, ({ agent, judge, rounds }) => `${agent.id}/${judge.id}/${rounds}`).values(),
  ].map((group) => ({ ...names(group[0]), ...summarise(group, settings) }));
  const byGoal = groupBy(sorted, (trial) => trial.goal);
  const details = [...goals].flatMap(([id, goal]) => {
    const own = byGoal.get(id)?.map((trial) => ({ ...names(trial), ...detail(trial, goal) }));
    return own ? [{ ...goal, trials: own }] : [];
  });
  return { settings, warnings: warningsFor(rows), spent, rows, goals: details };
}

/** One model under two settings gets two names. */
function namer(setUps: SetUp[]): (setUp: SetUp) => string {
  const distinct = [...new Map(setUps.map((setUp) => [setUp.id, setUp])).values()];
  return ({ id, name }) =>
    distinct.some((other) => other.name === name && other.id !== id) ? `${name} (${id.slice(0, 6)})` : name;
}

function summarise(
  trials: [Trial, ...Trial[]],
  settings: ReportSettings,
): Omit<ReportRow, "agent" | "judge"> {
  const [{ agent, judge, rounds }] = trials;
  const having = (status: Trial["status"]): Trial[] => trials.filter((trial) => trial.status === status);
  const complete = having("complete");
  const insights = complete.flatMap((trial) => trial.insights ?? []);
  const measured = (trial: Trial, scores: Scores): Measures<number> => {
    const counts = (index: number): boolean =>
      !settings.requireEvidence || rounds === 0 || !!trial.insights?.[index]?.evidence.length;
    const counted = scores.slice(0, settings.k).filter((_, index) => counts(index));
    return measure(
      counted.map((row) => row.filter((score) => score !== null)),
      settings,
    );
  };
  const meanTokens = (role: "agent" | "judge"): number =>
    Math.round(average(complete.map(({ tokens }) => tokens[role])));
  return {
    rehearsal: agent.rehearsal || judge.rehearsal,
    rounds,
    complete: complete.length,
    failed: having("failed").length,
    unfinished: having("unfinished").length,
    measures: estimateAll(complete.map((trial) => measured(trial, trial.scores))),
    control: estimateAll(
      complete.flatMap((trial) => (trial.control ? measured(trial, trial.control.scores) : [])),
    ),
    insights: insights.length,
    insightsWithEvidence: insights.filter(({ evidence }) => evidence.length > 0).length,
    tokens: complete.length > 0 ? { agent: meanTokens("agent"), judge: meanTokens("judge") } : null,
  };
}

function estimateAll(values: Measures<number>[]): Measures<Estimate> | null {
  if (values.length === 0) return null;
  const of = (name: keyof Measures<number>): Estimate =>
    estimate(
      values.map((value) => value[name]),
      seededRandom("goals"),
    );
  return { topScore: of("topScore"), hitAtK: of("hitAtK"), bugsFound: of("bugsFound") };
}

function detail(
  { rounds, status, error, insights, scores }: Trial,
  goal: Goal,
): Omit<TrialDetail, "agent" | "judge"> {
  const matched = (insights ?? []).map((insight, index) => {
    const row = scores[index] ?? [];
    // With a score missing, the best match is not known.
    const score = row.includes(null) ? 0 : Math.max(...row.map(Number));
    const bug = goal.bugs[row.indexOf(score)];
    return { ...insight, best: bug ? { bug: bug.summary, score } : null };
  });
  return { rounds, status, error, insights: matched };
}

function warningsFor(rows: ReportRow[]): string[] {
  const left = rows.reduce((sum, row) => sum + row.failed + row.unfinished, 0);
  const real = rows.filter((row) => !row.rehearsal && row.measures);
  const beaten = real.filter(
    ({ measures, control }) => measures && control && control.topScore.mean >= measures.topScore.mean,
  );
  return [
    rows.some((row) => row.rehearsal) &&
      "Rows that used the rehearsal model are not real results. They only show that the benchmark runs.",
    left > 0 && `Failed or unfinished trials (${left}) are left out, so rows may cover different goals.`,
    real.some((row) => row.complete < FEW_GOALS) &&
      `With fewer than ${FEW_GOALS} goals, bootstrap intervals are too narrow.`,
    real.some((row) => row.agent === row.judge) && "The agent's model is also its judge.",
    beaten.length > 0 &&
      `In ${beaten.length} of ${real.length} rows the insights score as well against another goal's bugs, so those scores show no skill.`,
    rows.some((row) => row.measures && !row.control) &&
      "With a single goal there is no other goal to use as a control.",
  ].filter((warning) => warning !== false);
}
