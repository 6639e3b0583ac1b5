import { t } from "@/lib/definitions/texts/texts";
import type { Feedback } from "@/lib/participant/protocol/session-view";

/** The first line of a submission's result. Null stands for a failure of the grader. */
export function feedbackSummary(feedback: Feedback | null): string {
  if (!feedback) return t("feedback.unchecked");
  if (feedback.allPassed) return t("feedback.passed");
  return feedback.count ? t("feedback.count", feedback.count) : t("feedback.notYet");
}
