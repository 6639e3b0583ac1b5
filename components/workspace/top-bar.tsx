import clsx from "clsx";
import { BookOpen, Timer } from "lucide-react";
import { type ReactNode, useState } from "react";
import { InstructionText } from "@/components/enrolment/instruction-text";
import { SessionControls } from "@/components/enrolment/session-controls";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { minutesAndSeconds } from "@/lib/base/shared/minutes-and-seconds";
import { t } from "@/lib/definitions/texts/texts";
import type { PeriodProps } from "./period";
import { useClock } from "./use-clock";

const LAST_SECONDS = 60;

export function TopBar({ session, stage }: PeriodProps): ReactNode {
  const [reading, setReading] = useState(false);
  const { position, count } = stage.attempt;
  const place = [
    stage.periods > 1 && t("bar.period", { number: stage.period, count: stage.periods }),
    t("bar.task", { number: position, count }),
  ];

  function toggle(open: boolean): void {
    session.log.record({ type: "instructions_toggled", open });
    setReading(open);
  }

  return (
    <header className="flex min-h-11 shrink-0 flex-wrap items-center justify-between gap-x-3 border-b bg-surface px-4 lg:grid lg:grid-cols-[1fr_auto_1fr]">
      <div className="flex min-w-0 items-center gap-1 md:gap-3">
        <span key={stage.attempt.id} className="truncate font-medium text-[13px]">
          {place.filter(Boolean).join(" · ")}
        </span>
        <Button variant="ghost" size="sm" title={t("instructions.heading")} onClick={() => toggle(true)}>
          <BookOpen />
          <span className="max-md:sr-only">{t("instructions.heading")}</span>
        </Button>
      </div>
      <TimeLeft session={session} stage={stage} />
      <div className="flex items-center justify-end gap-2">
        <SessionControls session={session} />
      </div>
      {reading && (
        <Dialog wide title={t("instructions.heading")} onClose={() => toggle(false)}>
          <InstructionText stage={stage} />
        </Dialog>
      )}
    </header>
  );
}

function TimeLeft({ session, stage }: PeriodProps): ReactNode {
  const seconds = useClock(session, (now) => Math.max(0, Math.ceil((stage.deadline - now) / 1000)));
  const ending = seconds <= LAST_SECONDS;
  return (
    <div
      className={clsx(
        "flex items-center gap-1.5 font-medium text-[13px] tabular-nums",
        ending && "text-warning",
      )}
    >
      <Timer aria-hidden className="size-3.5" />
      <span role="timer" aria-label={t("bar.timeLeft")} translate="no">
        {minutesAndSeconds(seconds * 1000)}
      </span>
      <span role="status" className="sr-only">
        {ending && t("bar.lastMinute")}
      </span>
    </div>
  );
}
