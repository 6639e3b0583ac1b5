import { type ReactNode, useEffect, useState } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { Assistant } from "@/components/assistant/assistant";
import { Markdown } from "@/components/ui/markdown";
import { t } from "@/lib/definitions/texts/texts";
import { openWorkspace, type PageWorkspace } from "@/lib/participant/workspace/browser/open-workspace";
import { createRuns } from "@/lib/participant/workspace/browser/runs";
import type { CodeEditor } from "@/lib/participant/workspace/browser/track-editor";
import { AttemptActions } from "./attempt-actions";
import { EditorPane } from "./editor-pane";
import { OutputPane } from "./output-pane";
import type { PeriodProps } from "./period";

const SEPARATOR =
  "bg-line outline-none focus-visible:bg-accent data-[separator=active]:bg-accent data-[separator=hover]:bg-accent";

export function AttemptPanes({ session, stage, readOnly }: PeriodProps & { readOnly: boolean }): ReactNode {
  const { attempt, assistant: settings } = stage;
  const [runs] = useState(() => createRuns(session, stage));
  const [editor, setEditor] = useState<CodeEditor | null>(null);
  const [workspace, setWorkspace] = useState<PageWorkspace | null>(null);
  const [previewSlot, setPreviewSlot] = useState<HTMLElement | null>(null);
  useEffect(() => (readOnly ? undefined : runs.stop), [runs, readOnly]);

  function onReady(ready: CodeEditor): void {
    setEditor(ready);
    if (settings)
      setWorkspace(openWorkspace({ session, attempt: attempt.id, settings, editor: ready, runs }));
  }

  const assistant = workspace && !readOnly && <Assistant workspace={workspace} previewSlot={previewSlot} />;
  const hasPane =
    settings && (settings.chat.enabled || settings.context.goal || settings.suggestions?.shadow === false);
  return (
    <main className="min-h-0 flex-1 bg-surface">
      {/* The least widths add up to under 640 px, which is a small laptop at 200% zoom. */}
      <Group>
        <Panel defaultSize="27%" minSize={130}>
          <section
            aria-label={t("pane.task")}
            tabIndex={0}
            className="h-full space-y-3 overflow-y-auto px-4 py-3 -outline-offset-2"
          >
            <h1 className="font-semibold text-base tracking-tight">{attempt.title}</h1>
            <Markdown className="text-[13px]">{attempt.statement}</Markdown>
          </section>
        </Panel>
        <Separator aria-label={t("pane.resizeTask")} className={`w-px ${SEPARATOR}`} />
        <Panel minSize={260}>
          <Group orientation="vertical">
            <Panel minSize={140}>
              <section aria-label={t("pane.code")} className="flex h-full flex-col">
                <AttemptActions
                  session={session}
                  stage={stage}
                  runs={runs}
                  editor={readOnly ? null : editor}
                />
                <div className="relative min-h-0 flex-1">
                  <EditorPane session={session} attempt={attempt} readOnly={readOnly} onReady={onReady} />
                  <div ref={setPreviewSlot} className="absolute inset-0 z-20 bg-surface empty:hidden" />
                </div>
              </section>
            </Panel>
            <Separator aria-label={t("pane.resizeOutput")} className={`h-px ${SEPARATOR}`} />
            <Panel defaultSize="28%" minSize={70}>
              <OutputPane runs={runs} />
            </Panel>
          </Group>
        </Panel>
        {hasPane && (
          <>
            <Separator aria-label={t("pane.resizeAssistant")} className={`w-px ${SEPARATOR}`} />
            <Panel defaultSize="29%" minSize={240}>
              {assistant}
            </Panel>
          </>
        )}
      </Group>
      {!hasPane && <div hidden>{assistant}</div>}
    </main>
  );
}
