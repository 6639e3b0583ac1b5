import type { Transaction } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { Score } from "@/lib/base/python/score";
import type { Code } from "@/lib/definitions/files/files";
import type { SubmitRules } from "@/lib/definitions/study/schema/submit";
import type { SubmissionsView } from "@/lib/participant/protocol/session-view";
import { standing } from "../feedback";

export async function readStanding(
  db: Transaction,
  attemptId: string,
  rules: SubmitRules,
): Promise<SubmissionsView> {
  const where = { attemptId };
  const rows = await db.submission.findMany({
    where,
    orderBy: { number: "asc" },
    select: { number: true, status: true },
  });
  const number = rows.at(-1)?.number;
  const last = number
    ? await db.submission.findFirst({ where: { ...where, number }, select: { scoreJson: true } })
    : null;
  return standing(
    rules,
    rows.map((row) => ({ ...row, score: row.number === number ? fromJson<Score>(last?.scoreJson) : null })),
  );
}

export async function submittedCode(db: Transaction, attemptId: string, number: number): Promise<Code> {
  const where = { attemptId_number: { attemptId, number } };
  return fromJson<Code>((await db.submission.findUniqueOrThrow({ where })).codeJson);
}
