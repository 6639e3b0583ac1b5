import { FlaskConical, Play, RotateCcw, SkipForward, Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "zustand";
import { Button, firstClick } from "@/components/ui/button";
import { isTestFile } from "@/lib/base/python/project";
import { filesOf, MAIN_FILE, sameCode } from "@/lib/definitions/files/files";
import { t } from "@/lib/definitions/texts/texts";
import type { Runs } from "@/lib/participant/workspace/browser/runs";
import type { CodeEditor } from "@/lib/participant/workspace/browser/track-editor";
import { type HandIn, HandInDialog } from "./hand-in-dialog";
import type { PeriodProps } from "./period";
import { useProject } from "./project/use-project";
import { ResetDialog } from "./reset-dialog";
import { SubmitForFeedback } from "./submit-for-feedback";
import { useClock } from "./use-clock";

interface AttemptActionsProps extends PeriodProps {
  runs: Runs;
  covered: boolean;
  /** Null while the code cannot be changed. */
  editor: CodeEditor | null;
}

export function AttemptActions({ session, stage, runs, editor, covered }: AttemptActionsProps): ReactNode {
  const { attempt } = stage;
  const running = useStore(runs.state, (state) => state.running);
  const canSkip = useClock(session, (now) => now >= attempt.skipAt);
  const [handIn, setHandIn] = useState<HandIn | null>(null);
  const [resetting, setResetting] = useState(false);
  const locked = !editor || covered;
  const idle = editor && !running ? editor : null;
  const project = useProject(editor?.project);
  const paths = project ? [...project.editable, ...Object.keys(editor?.project?.options.readOnly ?? {})] : [];
  const entry = attempt.project?.entry;
  const lacksEntry = Boolean(entry && project && !paths.includes(entry));
  const hasTests = paths.some(isTestFile);
  const starter = project?.open.written
    ? undefined
    : filesOf(attempt.starter)[project?.open.path ?? MAIN_FILE];
  const mayReset = starter !== undefined;
  const [cause, setCause] = useState<"run" | "tests">("run");

  /** One button for starting and stopping, so that the keyboard's focus stays on it. */
  function runButton(own: typeof cause, label: string, icon: ReactNode): ReactNode {
    const stops = running && cause === own;
    const isMissing = own === "run" && lacksEntry;
    function press(): void {
      setCause(own);
      if (idle) void runs.run(idle.all(), own);
      else runs.stop();
    }
    return (
      <span title={isMissing ? t("editor.noEntry", { path: entry ?? "" }) : undefined}>
        <Button
          className={own === "run" ? "min-w-18 px-2!" : "min-w-26"}
          disabled={stops ? !editor : locked || running || isMissing}
          onClick={firstClick(press)}
        >
          {stops ? <Square /> : icon}
          <span key={String(stops)}>{stops ? t("editor.stop") : label}</span>
        </Button>
      </span>
    );
  }

  /** The code must not change behind the dialog that follows. */
  function haltAgent(): void {
    if (stage.assistant?.agent) session.log.record({ type: "hand_in_pressed" }, attempt.id);
  }

  function skip(): void {
    haltAgent();
    setHandIn({ action: "skip" });
  }

  async function submit(): Promise<void> {
    if (!idle) return;
    haltAgent();
    const code = idle.all();
    setCause("run");
    const result = entry === null || lacksEntry ? null : await runs.run(code, "submit");
    setHandIn({ action: "submit", result, editedSince: !sameCode(idle.all(), code) });
  }

  function goBack(): void {
    if (handIn?.action === "submit") session.log.record({ type: "submit_cancelled" }, attempt.id);
    setHandIn(null);
  }

  return (
    <div className="@container flex min-h-10 shrink-0 flex-wrap items-center gap-x-1.5 border-b px-2">
      {entry !== null && runButton("run", t("editor.run"), <Play />)}
      {hasTests && runButton("tests", t("editor.runTests"), <FlaskConical />)}
      <Button
        variant="ghost"
        className="mr-auto"
        title={t("editor.reset")}
        disabled={locked || !mayReset}
        onClick={() => setResetting(true)}
      >
        <RotateCcw />
        <span className="@max-[21rem]:sr-only">{t("editor.reset")}</span>
      </Button>
      {canSkip && (
        <Button variant="ghost" title={t("editor.skip")} disabled={locked} onClick={skip}>
          <SkipForward />
          <span className="@max-[21rem]:sr-only">{t("editor.skip")}</span>
        </Button>
      )}
      {attempt.submissions ? (
        <SubmitForFeedback
          session={session}
          attempt={attempt.id}
          submissions={attempt.submissions}
          editor={editor}
          disabled={locked}
          onPress={haltAgent}
        />
      ) : (
        <Button
          variant="primary"
          disabled={locked}
          aria-disabled={running}
          className="aria-disabled:opacity-50"
          onClick={submit}
        >
          {t("editor.submit")}
        </Button>
      )}
      {editor && handIn && (
        <HandInDialog
          handIn={handIn}
          onConfirm={() => session.handIn({ attempt: attempt.id, action: handIn.action, code: editor.all() })}
          onClose={goBack}
        />
      )}
      {editor && resetting && mayReset && (
        <ResetDialog editor={editor} starter={starter} onClose={() => setResetting(false)} />
      )}
    </div>
  );
}
