import type { ReactNode } from "react";
import { QuestionForm } from "@/components/questions/question-form";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { t } from "@/lib/definitions/texts/texts";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { type Answers, surveyDraft } from "@/lib/participant/workspace/browser/survey-draft";
import { SessionSheet } from "./session-sheet";

export function Survey({ session, stage }: { session: Session; stage: StageOf<"survey"> }): ReactNode {
  const draft = surveyDraft(session.state.getState().view.participant, stage.id);
  const send = useAction(async (answers: Answers) => {
    await session.advance(stage.id, answers);
    // Extra time may have reopened the period, and then the server did not take these answers.
    if (session.state.getState().view.stage.kind !== "period") draft.write(null);
  });

  return (
    <SessionSheet session={session} heading={stage.title}>
      {stage.clockStopped && <p className="text-[13px] text-muted">{t("survey.clockStopped")}</p>}
      <QuestionForm
        questions={stage.questions}
        initial={draft.read}
        onChange={draft.write}
        onSubmit={send.run}
      >
        {send.error && (
          <Notice tone="danger">
            {send.error} {t("survey.answersKept")}
          </Notice>
        )}
        <Button type="submit" variant="primary" size="lg" disabled={send.busy}>
          {t("survey.continue")}
        </Button>
      </QuestionForm>
    </SessionSheet>
  );
}
