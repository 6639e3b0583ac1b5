import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { t } from "@/lib/definitions/texts/texts";
import { type ControlProps, controlName } from "./control";
import { Label } from "./study-text";

const DIRECTIONS = [
  { step: -1, label: "ranking.up", Icon: ArrowUp },
  { step: 1, label: "ranking.down", Icon: ArrowDown },
] as const;

/** The order that it starts in is no answer until they change it or say that they keep it. */
export function Ranking({ question, answer, onChange }: ControlProps<"ranking">): ReactNode {
  const isSet = Array.isArray(answer);
  const order = isSet ? answer : question.options;
  const [announcement, announce] = useState("");

  function move(option: string, to: number, button: HTMLElement): void {
    if (to < 0 || to >= order.length) return;
    flushSync(() => onChange(order.filter((other) => other !== option).toSpliced(to, 0, option)));
    // An element that is moved in the page can lose the focus.
    button.focus();
    announce(t("ranking.moved", { option, place: to + 1, count: order.length }));
  }

  return (
    <>
      <p className="text-muted text-xs">{t("ranking.help")}</p>
      <ol className="space-y-1.5">
        {order.map((option, place) => (
          <li key={option} className="flex items-center gap-2 rounded-md border py-1 pr-1 pl-3">
            <span
              className={clsx(
                "w-4 shrink-0 tabular-nums",
                isSet ? "font-semibold text-accent" : "text-muted",
              )}
            >
              {isSet ? place + 1 : "–"}
            </span>
            <div className="min-w-0 flex-1">
              <Label>{option}</Label>
            </div>
            {DIRECTIONS.map(({ step, label, Icon }) => (
              <Button
                key={label}
                variant="ghost"
                size="sm"
                aria-label={t(label, { option })}
                aria-disabled={order[place + step] === undefined}
                className="aria-disabled:opacity-30"
                onClick={({ currentTarget }) => move(option, place + step, currentTarget)}
              >
                <Icon />
              </Button>
            ))}
          </li>
        ))}
      </ol>
      <Button
        size="sm"
        name={controlName(question.id)}
        aria-disabled={isSet}
        className="aria-disabled:opacity-50"
        onClick={() => onChange(order)}
      >
        {t("ranking.keep")}
      </Button>
      <p role="status" className="sr-only">
        {announcement}
      </p>
    </>
  );
}
