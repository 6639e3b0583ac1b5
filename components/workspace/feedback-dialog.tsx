import { type ReactNode, useEffect } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/ui/use-action";
import { t } from "@/lib/definitions/texts/texts";
import type { Feedback, SubmissionsView } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { feedbackSummary } from "@/lib/participant/workspace/feedback-summary";

interface FeedbackDialogProps {
  session: Session;
  attempt: string;
  submissions: SubmissionsView;
  /** Null until the awaited submission has its result. */
  result: SubmissionsView["last"];
  /** Why the submission could not be sent. */
  error?: string;
  onResend(): void;
  onFinish(): Promise<void>;
  onClose(): void;
  returnFocus(): void;
}

function nextStep(feedback: Feedback | null, { isFinal, mayFinish, triesLeft }: SubmissionsView): string {
  if (!feedback) return t("feedback.uncheckedHelp");
  if (isFinal) return t(feedback.allPassed ? "feedback.done" : "feedback.noTries");
  return [
    t("feedback.tryAgain"),
    triesLeft !== null && t("feedback.triesLeft", { count: triesLeft }),
    mayFinish && t("feedback.finishHelp"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Waits for a submission's result, and then shows it. The code cannot change in between. */
export function FeedbackDialog({
  session,
  attempt,
  submissions,
  result,
  error,
  ...on
}: FeedbackDialogProps): ReactNode {
  const finish = useAction(on.onFinish);
  const { isFinal, mayFinish } = submissions;
  const summary = result && feedbackSummary(result.feedback);
  const number = result?.number;
  useEffect(() => {
    session.log.record({ type: "feedback_opened" }, attempt);
    return () => {
      if (session.log.attempt === attempt) session.log.record({ type: "feedback_closed" }, attempt);
    };
  }, [session, attempt]);
  useEffect(() => {
    if (number && summary)
      session.log.record({ type: "feedback_shown", submission: number, summary }, attempt);
  }, [session, attempt, number, summary]);

  const problem = result ? finish.error : error;
  const mayClose = !finish.busy && (result ? !isFinal : error !== undefined);
  const failing = result?.feedback?.failing ?? [];
  const actions = result ? (
    <>
      {mayFinish && (
        <Button variant={isFinal ? "primary" : "secondary"} disabled={finish.busy} onClick={finish.run}>
          {t(isFinal ? "feedback.continue" : "feedback.finish")}
        </Button>
      )}
      {!isFinal && (
        <Button variant="primary" disabled={finish.busy} onClick={on.onClose}>
          {t("feedback.keepWorking")}
        </Button>
      )}
    </>
  ) : (
    error && (
      <>
        <Button onClick={on.onClose}>{t("submit.cancel")}</Button>
        <Button variant="primary" onClick={on.onResend}>
          {t("feedback.resend")}
        </Button>
      </>
    )
  );
  return (
    <Dialog
      title={summary ?? t("editor.submit")}
      wide={failing.length > 0}
      onClose={mayClose ? on.onClose : undefined}
      returnFocus={on.returnFocus}
      actions={actions}
    >
      <div role="status">
        {result ? (
          <p>
            <span className="sr-only">{summary}. </span>
            {nextStep(result.feedback, submissions)}
          </p>
        ) : (
          !error && <Spinner label={t("feedback.checking")} />
        )}
      </div>
      {failing.length > 0 && (
        <ul
          aria-label={t("feedback.failing")}
          tabIndex={0}
          translate="no"
          className="wrap-anywhere max-h-[50vh] space-y-2 overflow-y-auto rounded-md bg-sunken p-3 font-mono text-xs"
        >
          {failing.map(({ name, message }) => (
            <li key={name}>
              <span className="font-medium text-danger">{name}</span>
              {message && <p className="whitespace-pre-wrap text-muted">{message}</p>}
            </li>
          ))}
        </ul>
      )}
      {problem && (
        <Notice tone="danger">
          {problem} {t("submit.failed")}
        </Notice>
      )}
    </Dialog>
  );
}
