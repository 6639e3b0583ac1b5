import clsx from "clsx";
import type { ReactNode, SyntheticEvent } from "react";
import { pageLanguage, t } from "@/lib/definitions/texts/texts";
import { type ControlProps, controlName } from "./control";

const TRACK =
  "[&::-moz-range-track]:h-1.5 [&::-moz-range-track]:rounded-full [&::-moz-range-track]:bg-line-strong [&::-webkit-slider-runnable-track]:h-1.5 [&::-webkit-slider-runnable-track]:rounded-full [&::-webkit-slider-runnable-track]:bg-line-strong";
const THUMB =
  "[&::-moz-range-thumb]:size-4.5 [&::-moz-range-thumb]:rounded-full [&::-moz-range-thumb]:border-0 [&::-moz-range-thumb]:bg-accent [&::-webkit-slider-thumb]:-mt-1.5 [&::-webkit-slider-thumb]:size-4.5 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full [&::-webkit-slider-thumb]:bg-accent";
const NO_THUMB = "[&::-moz-range-thumb]:opacity-0 [&::-webkit-slider-thumb]:opacity-0";

/** It has no thumb until it is touched, so that it neither suggests an answer nor passes for one. */
export function Slider({
  question,
  answer,
  onChange,
  labelId,
}: ControlProps<"slider"> & { labelId: string }): ReactNode {
  const { min, max, step, minLabel, maxLabel } = question;
  const isSet = typeof answer === "number";
  const format = (value: number): string => value.toLocaleString(pageLanguage());
  const take = ({ currentTarget }: SyntheticEvent<HTMLInputElement>): void =>
    onChange(currentTarget.valueAsNumber);
  return (
    <div>
      <input
        type="range"
        name={controlName(question.id)}
        aria-labelledby={labelId}
        aria-valuetext={isSet ? undefined : t("slider.untouched")}
        {...{ min, max, step }}
        value={isSet ? answer : min + Math.round((max - min) / step / 2) * step}
        onChange={take}
        // Choosing the middle changes nothing, so the browser reports no change.
        onClick={take}
        onKeyDown={(event) => event.key === " " && take(event)}
        className={clsx(
          "h-7 w-full cursor-pointer appearance-none rounded-md",
          TRACK,
          THUMB,
          !isSet && NO_THUMB,
        )}
      />
      <div className="grid grid-cols-[1fr_auto_1fr] gap-4 text-muted text-xs">
        <span>{minLabel ?? format(min)}</span>
        <span className={clsx(isSet && "font-semibold text-ink tabular-nums")}>
          {isSet ? format(answer) : t("slider.untouched")}
        </span>
        <span className="text-right">{maxLabel ?? format(max)}</span>
      </div>
    </div>
  );
}
