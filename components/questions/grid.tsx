import clsx from "clsx";
import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { isBlank } from "@/lib/definitions/study/schema/answers";
import type { QuestionOf } from "@/lib/definitions/study/schema/question";
import { t } from "@/lib/definitions/texts/texts";
import type { Responses } from "./control";
import { Problem } from "./frame";
import { ScaleEnds, ScalePoints } from "./scale";
import { Label } from "./study-text";

/** Beyond this, the points need the whole width. */
const MOST_POINTS_BESIDE_TEXT = 7;

/** Rows that share one scale. */
export function Grid({ rows, responses }: { rows: QuestionOf<"scale">[]; responses: Responses }): ReactNode {
  const id = useId();
  const [first] = rows;
  if (!first) return null;
  const layout = clsx(
    "grid items-center gap-x-4 gap-y-1",
    first.max - first.min < MOST_POINTS_BESIDE_TEXT && "sm:grid-cols-2",
  );
  return (
    <div>
      <div className={clsx(layout, "sticky top-0 bg-surface py-1")}>
        <div className="col-end-[-1]">
          <ScaleEnds question={first} />
        </div>
      </div>
      {rows.map((row) => (
        <div
          key={row.id}
          role="radiogroup"
          aria-labelledby={id + row.id}
          className={clsx(layout, "border-t py-2 [&_input]:scroll-mt-12")}
        >
          <div>
            <div id={id + row.id}>
              <Label>{row.text}</Label>
            </div>
            <Problem text={responses.problemWith(row)} />
          </div>
          <ScalePoints
            question={row}
            answer={responses.answerTo(row.id)}
            onChange={(answer) => responses.onChange(row.id, answer)}
          />
        </div>
      ))}
      {!first.required && (
        <Button
          variant="ghost"
          size="sm"
          disabled={rows.every((row) => isBlank(responses.answerTo(row.id)))}
          onClick={() => {
            for (const row of rows) responses.onChange(row.id, "");
          }}
        >
          {t("survey.clear")}
        </Button>
      )}
    </div>
  );
}
