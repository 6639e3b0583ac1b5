import { createHash } from "node:crypto";
import type { Services } from "@/lib/base/services/services";
import type { Code } from "@/lib/definitions/files/files";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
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
  return {
    firstThatParses: grader.firstThatParses,
    async grade(task, code) {
      const key = keyOf(code);
      let score = seen.get(key) ?? (await db.codeScore.findFirst({ where: { key } }));
      if (!score) {
        if (!graded.has(key)) await beforeGrading();
        score = graded.get(key) ?? (await grader.grade(task, code));
        const { passed, total, parses } = score;
        await db.codeScore.createMany({
          data: { key, attemptId, passed, total, parses },
          skipDuplicates: true,
        });
      }
      seen.set(key, score);
      return score;
    },
  };
}
