import { type ReactNode, type SubmitEvent, useRef, useState } from "react";
import { answerProblem } from "@/lib/definitions/study/schema/answers";
import { itemsOf } from "@/lib/definitions/study/schema/items";
import type { Answer, Question } from "@/lib/definitions/study/schema/question";
import { questionsInView } from "@/lib/definitions/study/shown-questions";
import type { Answers } from "@/lib/participant/workspace/browser/survey-draft";
import { controlName, type Responses } from "./control";
import { QuestionField } from "./question-field";

interface QuestionFormProps {
  questions: Question[];
  initial(): Answers;
  onChange?(answers: Answers): void;
  /** Called once every question in view has an acceptable answer, and with those answers alone. */
  onSubmit(answers: Answers): void;
  /** The submit button. */
  children: ReactNode;
}

export function QuestionForm({
  questions,
  initial,
  onChange,
  onSubmit,
  children,
}: QuestionFormProps): ReactNode {
  const [answers, setAnswers] = useState(initial);
  // Clearing a grid changes several answers before the next render.
  const latest = useRef(answers);
  const [tried, setTried] = useState(false);
  const answerTo = (id: string): Answer | undefined => (Object.hasOwn(answers, id) ? answers[id] : undefined);
  const inView = questionsInView(questions, answerTo);
  const responses: Responses = {
    answerTo,
    problemWith: (item) => (tried ? answerProblem(item, answerTo(item.id)) : null),
    onChange(id, answer) {
      latest.current = { ...latest.current, [id]: answer };
      setAnswers(latest.current);
      onChange?.(latest.current);
    },
  };

  function handIn(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    setTried(true);
    const items = inView.flatMap((question) => itemsOf(question));
    const faulty = items.find((item) => answerProblem(item, answerTo(item.id)));
    if (faulty) event.currentTarget.querySelector<HTMLElement>(`[name="${controlName(faulty.id)}"]`)?.focus();
    else
      onSubmit(
        Object.fromEntries(Object.entries(answers).filter(([id]) => items.some((item) => item.id === id))),
      );
  }

  return (
    <form noValidate onSubmit={handIn} className="space-y-6">
      {inView.map((question) => (
        <QuestionField key={question.id} question={question} responses={responses} />
      ))}
      {children}
    </form>
  );
}
