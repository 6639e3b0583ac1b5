import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { StudyImages } from "@/components/questions/study-text";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { useWorkspaceCode } from "@/components/workspace/load-workspace";
import { t } from "@/lib/definitions/texts/texts";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { Ended } from "./ended";
import { Finishing } from "./finishing";
import { Instructions } from "./instructions";
import { Reading } from "./reading";
import { SessionSheet } from "./session-sheet";
import { Survey } from "./survey";
import { TakenOver } from "./taken-over";
import { Waiting } from "./waiting";

export function Stages({ session }: { session: Session }): ReactNode {
  return (
    <StudyImages value={useStore(session.state, ({ view }) => view.images)}>
      <Stage session={session} />
    </StudyImages>
  );
}

function Stage({ session }: { session: Session }): ReactNode {
  const { view, takenOver } = useStore(session.state);
  const { stage } = view;
  const { Period, failed } = useWorkspaceCode(view.completions);
  const needsPython = !["ended", "finish", "wait"].includes(stage.kind) && stage.id !== "survey";
  useEffect(() => {
    // The instructions try again if this fails, and so does Run.
    if (needsPython) session.loadPython({ drafts: false }).catch(() => {});
  }, [session, needsPython]);

  if (stage.kind === "period") {
    if (Period) return <Period session={session} stage={stage} />;
    return (
      <main className="grid min-h-screen place-items-center px-6">
        {failed ? (
          <Notice tone="warning">{t("instructions.editorFailed")}</Notice>
        ) : (
          <Spinner label={t("editor.loading")} />
        )}
      </main>
    );
  }
  if (takenOver && stage.kind !== "ended") {
    return (
      <SessionSheet key="taken-over" session={session} heading={t("elsewhere.heading")}>
        <TakenOver />
      </SessionSheet>
    );
  }
  switch (stage.kind) {
    case "survey":
      return <Survey key={stage.id} session={session} stage={stage} />;
    case "instructions":
      return (
        <Instructions
          key={stage.id}
          session={session}
          stage={stage}
          editor={{ ready: Boolean(Period), failed }}
        />
      );
    case "finish":
      return <Finishing key={stage.id} session={session} stage={stage.id} />;
    case "reading":
      return <Reading key={stage.id} session={session} stage={stage} />;
    case "wait":
      return <Waiting key={stage.id} session={session} stage={stage} />;
    case "ended":
      return <Ended session={session} stage={stage} />;
  }
}
