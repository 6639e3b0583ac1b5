import clsx from "clsx";
import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { Input, Textarea } from "@/components/ui/field";
import { LIMITS } from "@/lib/base/shared/limits";
import { isBlank, typedNumber } from "@/lib/definitions/study/schema/answers";
import type { Answer, Question } from "@/lib/definitions/study/schema/question";
import { t } from "@/lib/definitions/texts/texts";

interface ControlProps<Type extends Question["type"] = Question["type"]> {
  question: Extract<Question, { type: Type }>;
  answer: Answer | undefined;
  onChange(answer: Answer): void;
}

const CHOICE =
  "cursor-pointer rounded-md border hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft";

export function QuestionField({ problem, ...props }: ControlProps & { problem: string | null }): ReactNode {
  const { question, answer, onChange } = props;
  const id = useId();
  const typed = { name: `question-${question.id}`, "aria-labelledby": id, "aria-invalid": problem !== null };
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend id={id} className="font-medium">
        {question.text}
        {!question.required && <span className="font-normal text-muted"> {t("survey.optional")}</span>}
      </legend>
      {question.type === "scale" && <Scale {...props} question={question} />}
      {(question.type === "single" || question.type === "multiple") && (
        <Choices {...props} question={question} />
      )}
      {question.type === "number" && (
        <Input
          {...typed}
          inputMode="decimal"
          autoComplete="off"
          maxLength={100}
          className="max-w-40"
          defaultValue={answer ?? ""}
          onChange={({ target }) => onChange(typedNumber(target.value))}
        />
      )}
      {question.type === "text" && (
        <Textarea
          {...typed}
          rows={3}
          maxLength={LIMITS.messageCharacters}
          value={answer ?? ""}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
      {!question.required && (question.type === "scale" || question.type === "single") && (
        <Button variant="ghost" size="sm" disabled={isBlank(answer)} onClick={() => onChange("")}>
          {t("survey.clear")}
        </Button>
      )}
      {problem && (
        <p role="alert" className="text-[13px] text-danger">
          {problem}
        </p>
      )}
    </fieldset>
  );
}

function Choices({ question, answer, onChange }: ControlProps<"single" | "multiple">): ReactNode {
  const chosen = [answer].flat();
  const toggled = (option: string): string[] =>
    question.options.filter((other) => chosen.includes(other) !== (other === option));
  return (
    <div className="flex flex-wrap gap-2">
      {question.options.map((option) => (
        <label key={option} className={`${CHOICE} flex items-center gap-2 px-3 py-1.5`}>
          <input
            type={question.type === "single" ? "radio" : "checkbox"}
            name={`question-${question.id}`}
            checked={chosen.includes(option)}
            onChange={() => onChange(question.type === "single" ? option : toggled(option))}
          />
          {option}
        </label>
      ))}
    </div>
  );
}

function Scale({ question, answer, onChange }: ControlProps<"scale">): ReactNode {
  const { min, max, minLabel, maxLabel } = question;
  const points = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  return (
    <>
      {/* Always one row of equal steps, because the layout of a scale affects the answers. */}
      <div className={clsx("flex", points.length > 15 ? "gap-px text-[11px]" : "gap-1")}>
        {points.map((point) => (
          <label
            key={point}
            className={`${CHOICE} flex min-w-0 flex-1 flex-col items-center gap-1 pt-2 pb-1 tabular-nums`}
          >
            <input
              type="radio"
              name={`question-${question.id}`}
              checked={answer === point}
              onChange={() => onChange(point)}
            />
            {point}
          </label>
        ))}
      </div>
      <div className="flex justify-between gap-6 text-muted text-xs">
        <span>{minLabel && `${min}: ${minLabel}`}</span>
        <span>{maxLabel && `${max}: ${maxLabel}`}</span>
      </div>
    </>
  );
}
