import type { Submission } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { Score } from "@/lib/base/python/score";
import { type Code, codeAsText } from "@/lib/definitions/files/files";
import type { SubmitRules } from "@/lib/definitions/study/schema/submit";
import { feedbackOn } from "@/lib/participant/progress/feedback";
import { type Owner, when } from "../derive/context";
import type { Row } from "../tables";

export function submissionRow(
  { owner, openedAt, rules }: { owner: Owner; openedAt: number; rules: SubmitRules },
  submission: Submission,
): Row<"submissions"> {
  const first = fromJson<Score>(submission.scoreJson);
  const score = fromJson<Score>(submission.regradedJson) ?? first;
  const time = submission.time.getTime();
  return {
    number: submission.number,
    status: submission.status,
    tests_passed: score?.passed ?? null,
    tests_total: score?.total ?? null,
    first_tests_passed: first?.passed ?? null,
    feedback: first && JSON.stringify(feedbackOn(first, rules)),
    wait_ms: submission.gradedAt && submission.gradedAt.getTime() - time,
    code: codeAsText(fromJson<Code>(submission.codeJson)),
    ...owner,
    ...when({ openedAt }, time),
  };
}

/** When the first submission that passed every test was made. One that ends the attempt counts, with its grade. */
export function passedAt(
  submissions: readonly Row<"submissions">[],
  ending: Pick<Row<"attempts">, "status" | "tests_passed" | "tests_total" | "closed_at">,
): number | null {
  const handedIn = ending.status === "submitted" ? [{ ...ending, time: ending.closed_at }] : [];
  const passing = [...submissions, ...handedIn].find(
    (row) => row.tests_total && row.tests_passed === row.tests_total,
  );
  return passing?.time ? Date.parse(passing.time) : null;
}
