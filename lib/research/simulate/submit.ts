import type { SubmissionsView } from "@/lib/participant/protocol/session-view";
import { feedbackSummary } from "@/lib/participant/workspace/feedback-summary";
import { type Desk, Stopped } from "./desk";

/** Submits to the real grader, and reads the result. */
export async function submitForFeedback(desk: Desk): Promise<SubmissionsView> {
  const { page } = desk.bot;
  const standing = (): SubmissionsView => {
    const { stage } = page.view;
    const submissions =
      stage.kind === "period" && stage.attempt.id === desk.attempt && stage.attempt.submissions;
    if (!submissions) throw new Stopped();
    return submissions;
  };
  const number = (standing().last?.number ?? 0) + 1;
  desk.record({ type: "feedback_opened" });
  // Sent again, it only waits for the result.
  do await page.act("/api/session/submissions", { attempt: desk.attempt, number, code: desk.editor.all() });
  while (standing().last?.pending);
  const result = standing();
  desk.record({
    type: "feedback_shown",
    submission: number,
    summary: feedbackSummary(result.last?.feedback ?? null),
  });
  await desk.pause(6);
  return result;
}
