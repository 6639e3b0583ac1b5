import type { ReactNode } from "react";
import { StudyText } from "@/components/questions/study-text";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { t } from "@/lib/definitions/texts/texts";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { SessionSheet } from "./session-sheet";

export function Reading({ session, stage }: { session: Session; stage: StageOf<"reading"> }): ReactNode {
  const next = useAction(() => session.advance(stage.id));
  return (
    <SessionSheet session={session} heading={t("reading.heading")}>
      <StudyText>{stage.text}</StudyText>
      {next.error && <Notice tone="danger">{next.error}</Notice>}
      <Button variant="primary" size="lg" disabled={next.busy} onClick={next.run}>
        {t("survey.continue")}
      </Button>
    </SessionSheet>
  );
}
