import { Play, RotateCcw, SkipForward, Square } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { Button, firstClick } from "@/components/ui/button";
import { t } from "@/lib/definitions/texts/texts";
import type { Runs } from "@/lib/participant/workspace/browser/runs";
import type { CodeEditor } from "@/lib/participant/workspace/browser/track-editor";
import { type HandIn, HandInDialog } from "./hand-in-dialog";
import type { PeriodProps } from "./period";
import { ResetDialog } from "./reset-dialog";
import { useClock } from "./use-clock";

interface AttemptActionsProps extends PeriodProps {
  runs: Runs;
  /** Null while the code cannot be changed. */
  editor: CodeEditor | null;
}

export function AttemptActions({ session, stage, runs, editor }: AttemptActionsProps): ReactNode {
  const { attempt } = stage;
  const running = useStore(runs.state, (state) => state.running);
  const canSkip = useClock(session, (now) => now >= attempt.skipAt);
  const [handIn, setHandIn] = useState<HandIn | null>(null);
  const [resetting, setResetting] = useState(false);
  // Under a diff, these buttons would act on other code than the participant sees.
  const [covered, setCovered] = useState(false);
  useEffect(
    () =>
      session.log.subscribe(({ type }) => {
        if (type === "preview_shown" || type === "preview_closed") setCovered(type === "preview_shown");
      }),
    [session],
  );
  const locked = !editor || covered;
  const idle = editor && !running ? editor : null;

  async function submit(): Promise<void> {
    if (!idle) return;
    const code = idle.code();
    const result = await runs.run(code, "submit");
    setHandIn({ action: "submit", result, editedSince: idle.code() !== code });
  }

  function goBack(): void {
    if (handIn?.action === "submit") session.log.record({ type: "submit_cancelled" }, attempt.id);
    setHandIn(null);
  }

  return (
    <div className="@container flex min-h-10 shrink-0 flex-wrap items-center gap-x-1.5 border-b px-2">
      {/* One button, so that the keyboard's focus stays on it. */}
      <Button
        className="w-18"
        disabled={running ? !editor : locked}
        onClick={firstClick(() => (idle ? void runs.run(idle.code(), "run") : runs.stop()))}
      >
        {running ? <Square /> : <Play />}
        <span key={String(running)}>{running ? t("editor.stop") : t("editor.run")}</span>
      </Button>
      <Button
        variant="ghost"
        className="mr-auto"
        title={t("editor.reset")}
        disabled={locked}
        onClick={() => setResetting(true)}
      >
        <RotateCcw />
        <span className="@max-[21rem]:sr-only">{t("editor.reset")}</span>
      </Button>
      {canSkip && (
        <Button
          variant="ghost"
          title={t("editor.skip")}
          disabled={locked}
          onClick={() => setHandIn({ action: "skip" })}
        >
          <SkipForward />
          <span className="@max-[21rem]:sr-only">{t("editor.skip")}</span>
        </Button>
      )}
      <Button
        variant="primary"
        disabled={locked}
        aria-disabled={running}
        className="aria-disabled:opacity-50"
        onClick={submit}
      >
        {t("editor.submit")}
      </Button>
      {editor && handIn && (
        <HandInDialog
          handIn={handIn}
          onConfirm={() =>
            session.handIn({ attempt: attempt.id, action: handIn.action, code: editor.code() })
          }
          onClose={goBack}
        />
      )}
      {editor && resetting && (
        <ResetDialog editor={editor} starter={attempt.starter} onClose={() => setResetting(false)} />
      )}
    </div>
  );
}
