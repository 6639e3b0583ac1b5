import clsx from "clsx";
import type { ReactNode } from "react";
import { CHOICE, type ControlProps, controlName } from "./control";

/** Always one row of equal steps, because the layout of a scale affects the answers. */
export function ScalePoints({ question, answer, onChange }: ControlProps<"scale">): ReactNode {
  const { min, max } = question;
  const points = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  return (
    <div className={clsx("flex", points.length > 15 ? "gap-px text-[11px]" : "gap-1")}>
      {points.map((point) => (
        <label
          key={point}
          className={`${CHOICE} flex min-w-0 flex-1 flex-col items-center gap-1 pt-2 pb-1 tabular-nums`}
        >
          <input
            type="radio"
            name={controlName(question.id)}
            checked={answer === point}
            onChange={() => onChange(point)}
          />
          {point}
        </label>
      ))}
    </div>
  );
}

export function ScaleEnds({ question }: Pick<ControlProps<"scale">, "question">): ReactNode {
  const { min, max, minLabel, maxLabel } = question;
  return (
    <div className="flex justify-between gap-6 text-muted text-xs">
      <span>{minLabel && `${min}: ${minLabel}`}</span>
      <span className="text-right">{maxLabel && `${max}: ${maxLabel}`}</span>
    </div>
  );
}
