import { ClipboardList } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, firstClick } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useAction } from "@/components/ui/use-action";
import { t } from "@/lib/definitions/texts/texts";
import type { SubmissionsView } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import type { CodeEditor } from "@/lib/participant/workspace/browser/track-editor";
import { FeedbackDialog } from "./feedback-dialog";

interface SubmitForFeedbackProps {
  session: Session;
  attempt: string;
  submissions: SubmissionsView;
  /** Null while the code cannot be changed. */
  editor: CodeEditor | null;
  disabled: boolean;
  /** Called before either button opens its dialog. */
  onPress(): void;
}

/** Submit, in a study where it has a result to show. */
export function SubmitForFeedback({
  session,
  attempt,
  submissions,
  editor,
  disabled,
  onPress,
}: SubmitForFeedbackProps): ReactNode {
  const { last, triesLeft, isFinal } = submissions;
  const [confirming, setConfirming] = useState(false);
  // After a reload, a result that no page has shown yet comes up by itself.
  const [awaited, setAwaited] = useState(() => {
    const shown = session.history.some(
      (event) =>
        event.type === "feedback_shown" && event.attempt === attempt && event.submission === last?.number,
    );
    return last && !shown ? last.number : null;
  });
  const send = useAction(async (number: number) => {
    setConfirming(false);
    setAwaited(number);
    if (editor) await session.submit({ attempt, number, code: editor.all() });
  });
  const next = (last?.number ?? 0) + 1;
  const shown = last && (last.pending || isFinal) ? last.number : awaited;

  return (
    <>
      {last && (
        <Button
          variant="ghost"
          title={t("feedback.last")}
          disabled={disabled}
          onClick={() => {
            onPress();
            setAwaited(last.number);
          }}
        >
          <ClipboardList />
          <span className="@max-[36rem]:sr-only">{t("feedback.last")}</span>
        </Button>
      )}
      <Button
        variant="primary"
        disabled={disabled}
        onClick={firstClick(() => {
          onPress();
          if (triesLeft === null) void send.run(next);
          else setConfirming(true);
        })}
      >
        {t("editor.submit")}
      </Button>
      {editor && confirming && (
        <Dialog
          title={t("feedback.confirm")}
          onClose={() => setConfirming(false)}
          actions={
            <>
              <Button onClick={() => setConfirming(false)}>{t("submit.cancel")}</Button>
              <Button variant="primary" onClick={() => send.run(next)}>
                {t("submit.confirm")}
              </Button>
            </>
          }
        >
          <p>{triesLeft === 1 ? t("feedback.lastTry") : t("feedback.usesTry", { count: triesLeft ?? 0 })}</p>
        </Dialog>
      )}
      {editor && shown !== null && (
        <FeedbackDialog
          session={session}
          attempt={attempt}
          submissions={submissions}
          result={last?.number === shown && !last.pending ? last : null}
          error={last?.number === shown ? undefined : send.error}
          onResend={() => send.run(shown)}
          onFinish={() => session.handIn({ attempt, action: "submit", code: editor.all() })}
          onClose={() => setAwaited(null)}
          returnFocus={() => editor.instance.focus()}
        />
      )}
    </>
  );
}
