"use client";

import { Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import { QuestionForm } from "@/components/questions/question-form";
import { StudyImages } from "@/components/questions/study-text";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { itemsOf } from "@/lib/definitions/study/schema/items";
import type { Answer, Question } from "@/lib/definitions/study/schema/question";
import { surveysOf } from "@/lib/definitions/study/schema/survey-problems";
import { totalsOf } from "@/lib/definitions/study/scoring";
import { questionsInView } from "@/lib/definitions/study/shown-questions";
import type { Path } from "@/lib/research/console/draft/edit-yaml";
import { useDraft } from "../draft/draft-context";

/** Shows a page of questions as participants see it, and scores the researcher's answers. Nothing is stored. */
export function TryQuestions({ path }: { path: Path }): ReactNode {
  const { study } = useDraft();
  const [isOpen, setOpen] = useState(false);
  const [result, setResult] = useState<string | null>(null);
  const survey = study && surveysOf(study).find((other) => other.path.join() === path.join());
  if (!study || !survey?.questions.length) return null;
  const onPage = survey.questions.flatMap((question) => itemsOf(question)).map(({ id }) => id);
  const questions = survey.questions.map((question) =>
    onPage.includes(question.showIf?.question ?? "") ? question : { ...question, showIf: undefined },
  );
  return (
    <>
      <Button size="sm" variant="ghost" onClick={() => setOpen(true)}>
        <Eye /> Try these questions
      </Button>
      {isOpen && (
        <Dialog wide title="Try these questions" onClose={() => setOpen(false)}>
          <p className="text-muted text-xs">
            This shows the questions of every arm and condition. Nothing is stored.
          </p>
          <StudyImages value={study.images}>
            <QuestionForm
              questions={questions}
              initial={() => ({})}
              onChange={() => setResult(null)}
              onSubmit={(answers) => setResult(describeScores(questions, new Map(Object.entries(answers))))}
            >
              {result && <Notice>{result}</Notice>}
              <Button type="submit" variant="primary">
                Check the answers
              </Button>
            </QuestionForm>
          </StudyImages>
        </Dialog>
      )}
    </>
  );
}

function describeScores(questions: Question[], answers: Map<string, Answer>): string {
  const items = questionsInView(questions, (id) => answers.get(id)).flatMap((question) => itemsOf(question));
  const totals = totalsOf(questions, new Map(items.map(({ id }) => [id, answers.get(id) ?? ""])));
  const scores = [...totals].map(([id, total]) => `The score of ${id} is ${Number(total.toFixed(2))}.`);
  return ["These answers would be accepted.", ...scores].join(" ");
}
