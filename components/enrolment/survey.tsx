import { type ReactNode, type SubmitEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { answerProblem } from "@/lib/definitions/study/schema/answers";
import type { Answer } from "@/lib/definitions/study/schema/question";
import { t } from "@/lib/definitions/texts/texts";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { type Answers, surveyDraft } from "@/lib/participant/workspace/browser/survey-draft";
import { QuestionField } from "./question-field";
import { SessionSheet } from "./session-sheet";

export function Survey({ session, stage }: { session: Session; stage: StageOf<"survey"> }): ReactNode {
  const draft = surveyDraft(session.state.getState().view.participant, stage.id);
  const [answers, setAnswers] = useState<Answers>(draft.read);
  const [tried, setTried] = useState(false);
  const send = useAction(async () => {
    await session.advance(stage.id, answers);
    // Extra time may have reopened the period, and then the server did not take these answers.
    if (session.state.getState().view.stage.kind !== "period") draft.write(null);
  });
  const answerTo = (id: string): Answer | undefined => (Object.hasOwn(answers, id) ? answers[id] : undefined);

  function change(id: string, answer: Answer): void {
    const next = { ...answers, [id]: answer };
    setAnswers(next);
    draft.write(next);
  }

  function handIn(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    setTried(true);
    const faulty = stage.questions.find((question) => answerProblem(question, answerTo(question.id)));
    if (faulty) event.currentTarget.querySelector<HTMLElement>(`[name="question-${faulty.id}"]`)?.focus();
    else void send.run();
  }

  return (
    <SessionSheet session={session} heading={stage.title}>
      <form noValidate onSubmit={handIn} className="space-y-6">
        {stage.questions.map((question) => (
          <QuestionField
            key={question.id}
            question={question}
            answer={answerTo(question.id)}
            problem={tried ? answerProblem(question, answerTo(question.id)) : null}
            onChange={(answer) => change(question.id, answer)}
          />
        ))}
        {send.error && (
          <Notice tone="danger">
            {send.error} {t("survey.answersKept")}
          </Notice>
        )}
        <Button type="submit" variant="primary" size="lg" disabled={send.busy}>
          {t("survey.continue")}
        </Button>
      </form>
    </SessionSheet>
  );
}
