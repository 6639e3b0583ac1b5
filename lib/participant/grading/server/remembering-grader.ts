import { createHash } from "node:crypto";
import type { Services } from "@/lib/base/services/services";
import type { Code } from "@/lib/definitions/files/files";
import type { Task, TaskFiles } from "@/lib/definitions/tasks/task";
import type { Tally, TallyingGrader } from "./score-unsubmitted";

interface Options {
  /** Keeps the new scores, so that they are erased with it. */
  attemptId: string;
  /** Those of the one task that it will be given. */
  taskFiles: TaskFiles | undefined;
  /** Code that has been graded already. */
  known: { code: Code; score: Tally }[];
  /** Called before any code is run. It may throw. */
  beforeGrading(): Promise<void>;
}

const sha256 = (text: string): string => createHash("sha256").update(text).digest("base64url");

const underWay = new Map<string, Promise<unknown>>();

/** Attempts that are scored side by side often begin with the same code. The second then finds the first's score. */
async function oneAtATime<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
  while (underWay.has(key)) await underWay.get(key)?.catch(() => {});
  const working = work().finally(() => underWay.delete(key));
  underWay.set(key, working);
  return working;
}

/** A grader that never runs the same code against the same tests twice, whoever wrote it. */
export function rememberingGrader({ db, grader }: Services, options: Options): TallyingGrader<Tally> {
  const { attemptId, taskFiles, known, beforeGrading } = options;
  const tests = sha256(JSON.stringify(taskFiles ?? {}));
  const keyOf = (code: Code): string => {
    const ordered =
      typeof code === "string" ? code : Object.entries(code).sort(([a], [b]) => (a < b ? -1 : 1));
    return sha256(JSON.stringify([tests, ordered]));
  };
  const graded = new Map(known.map(({ code, score }) => [keyOf(code), score]));
  const seen = new Map<string, Tally>();
  const parsing = new Map<string, boolean>();

  async function lookUpOrGrade(task: Task, code: Code, key: string): Promise<Tally> {
    // After a regrade, the same code must not have one score at a moment and another at the end.
    const stored = graded.has(key) ? null : await db.codeScore.findFirst({ where: { key } });
    if (stored) return stored;
    if (!graded.has(key)) await beforeGrading();
    const { passed, total, parses } =
      graded.get(key) ?? (await grader.grade(task, code, { lane: "background" }));
    await db.codeScore.createMany({ data: { key, attemptId, passed, total, parses }, skipDuplicates: true });
    return { passed, total, parses };
  }

  return {
    async firstThatParses(candidates) {
      const from = candidates.findIndex((code) => parsing.get(code) !== false);
      if (from < 0 || parsing.get(candidates[from] ?? "")) return from;
      await beforeGrading();
      const found = await grader.firstThatParses(candidates, { lane: "background" });
      for (const [index, code] of candidates.slice(0, found < 0 ? undefined : found + 1).entries())
        parsing.set(code, index === found);
      return found;
    },
    async grade(task, code) {
      const key = keyOf(code);
      const score = seen.get(key) ?? (await oneAtATime(key, () => lookUpOrGrade(task, code, key)));
      seen.set(key, score);
      if (typeof code === "string") parsing.set(code, score.parses);
      return score;
    },
  };
}
