import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { TakenOver } from "@/components/enrolment/taken-over";
import { Notice } from "@/components/ui/notice";
import { t } from "@/lib/definitions/texts/texts";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { AttemptPanes } from "./attempt-panes";
import { TopBar } from "./top-bar";
import { useClock } from "./use-clock";

export interface PeriodProps {
  session: Session;
  stage: StageOf<"period">;
}

export function Period({ session, stage }: PeriodProps): ReactNode {
  const takenOver = useStore(session.state, (state) => state.takenOver);
  const timeUp = useClock(session, (now) => now >= stage.deadline);
  useEffect(() => {
    // The receipt brings the next stage. If this fails, the regular deliveries do.
    if (timeUp) session.log.flush().catch(() => {});
  }, [session, timeUp]);

  return (
    <div className="flex h-dvh flex-col overflow-hidden">
      <TopBar session={session} stage={stage} />
      {takenOver && <TakenOver className="m-2" />}
      {timeUp && !takenOver && (
        <Notice tone="warning" className="m-2">
          {t("time.up")}
        </Notice>
      )}
      <AttemptPanes key={stage.attempt.id} session={session} stage={stage} readOnly={takenOver || timeUp} />
    </div>
  );
}
