import clsx from "clsx";
import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { Input, Textarea } from "@/components/ui/field";
import { LIMITS } from "@/lib/base/shared/limits";
import { isBlank, typedNumber } from "@/lib/definitions/study/schema/answers";
import { isBattery, itemsOf } from "@/lib/definitions/study/schema/items";
import type { Battery, Item, Question } from "@/lib/definitions/study/schema/question";
import { pageLanguage, t } from "@/lib/definitions/texts/texts";
import { CHOICE, type ControlProps, controlName, type Responses } from "./control";
import { Frame, Problem } from "./frame";
import { Grid } from "./grid";
import { Ranking } from "./ranking";
import { ScaleEnds, ScalePoints } from "./scale";
import { Slider } from "./slider";
import { hasMarkdown, Label } from "./study-text";

interface FieldProps<Asked> {
  question: Asked;
  responses: Responses;
}

export function QuestionField({ question, responses }: FieldProps<Question>): ReactNode {
  return isBattery(question) ? (
    <BatteryField question={question} responses={responses} />
  ) : (
    <ItemField question={question} responses={responses} />
  );
}

function BatteryField({ question, responses }: FieldProps<Battery>): ReactNode {
  const items = itemsOf(question);
  return (
    <Frame id={useId()} text={question.text} required={question.required}>
      {question.type === "nasa-tlx" ? (
        <div className="space-y-5">
          {items.map((item) => (
            <ItemField key={item.id} question={item} responses={responses} />
          ))}
        </div>
      ) : (
        <Grid rows={items.filter((item) => item.type === "scale")} responses={responses} />
      )}
      {question.type !== "grid" && (
        <p className="text-muted text-xs">{t(question.type === "sus" ? "sus.credit" : "tlx.credit")}</p>
      )}
    </Frame>
  );
}

function ItemField({ question, responses }: FieldProps<Item>): ReactNode {
  const id = useId();
  const answer = responses.answerTo(question.id);
  const problem = responses.problemWith(question);
  const onChange: ControlProps["onChange"] = (next) => responses.onChange(question.id, next);
  const props = { answer, onChange };
  const typed = { name: controlName(question.id), "aria-labelledby": id, "aria-invalid": problem !== null };
  return (
    <Frame id={id} text={question.text} required={question.required}>
      {question.type === "scale" && (
        <>
          <ScalePoints {...props} question={question} />
          <ScaleEnds question={question} />
        </>
      )}
      {(question.type === "single" || question.type === "multiple") && (
        <Choices {...props} question={question} />
      )}
      {question.type === "slider" && <Slider {...props} question={question} labelId={id} />}
      {question.type === "ranking" && <Ranking {...props} question={question} />}
      {question.type === "number" && (
        <Input
          {...typed}
          inputMode="decimal"
          autoComplete="off"
          maxLength={100}
          className="max-w-40"
          defaultValue={typeof answer === "number" ? asTyped(answer) : (answer ?? "")}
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
      {!question.required && ["scale", "single", "slider", "ranking"].includes(question.type) && (
        <Button variant="ghost" size="sm" disabled={isBlank(answer)} onClick={() => onChange("")}>
          {t("survey.clear")}
        </Button>
      )}
      <Problem text={problem} />
    </Frame>
  );
}

function asTyped(number: number): string {
  return number.toLocaleString(pageLanguage(), {
    useGrouping: false,
    maximumFractionDigits: 20,
    numberingSystem: "latn",
  });
}

function Choices({ question, answer, onChange }: ControlProps<"single" | "multiple">): ReactNode {
  const chosen = [answer].flat();
  const toggled = (option: string): string[] =>
    question.options.filter((other) => chosen.includes(other) !== (other === option));
  return (
    <div className={clsx("flex flex-wrap gap-2", question.options.some(hasMarkdown) && "flex-col")}>
      {question.options.map((option) => (
        <label key={option} className={`${CHOICE} flex items-center gap-2 px-3 py-1.5`}>
          <input
            type={question.type === "single" ? "radio" : "checkbox"}
            name={controlName(question.id)}
            checked={chosen.includes(option)}
            onChange={() => onChange(question.type === "single" ? option : toggled(option))}
          />
          <Label>{option}</Label>
        </label>
      ))}
    </div>
  );
}
