import { Editor, type OnMount } from "@monaco-editor/react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { LIMITS } from "@/lib/base/shared/limits";
import { t } from "@/lib/definitions/texts/texts";
import type { GivenFiles } from "@/lib/participant/protocol/given-files";
import type { StageOf } from "@/lib/participant/protocol/session-view";
import { markSyntax } from "@/lib/participant/workspace/browser/mark-syntax";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { tidySpaces } from "@/lib/participant/workspace/browser/tidy-spaces";
import type { CodeEditor } from "@/lib/participant/workspace/browser/track-editor";
import { trackEditor } from "@/lib/participant/workspace/browser/track-editor";
import { CLIPBOARD_OPTIONS, EDITOR_OPTIONS, EDITOR_THEME } from "./monaco-loader";
import { FileTabs } from "./project/file-tabs";
import { FileView } from "./project/file-view";
import { useProject } from "./project/use-project";
import { useSaveShortcut } from "./use-save-shortcut";

const OPTIONS = { ...EDITOR_OPTIONS, ...CLIPBOARD_OPTIONS, detectIndentation: false };
const WORD_COMPLETION = {
  quickSuggestions: true,
  wordBasedSuggestions: "matchingDocuments",
  // Enter at the end of a word must still start a new line.
  acceptSuggestionOnEnter: "off",
} as const;

interface EditorPaneProps {
  session: Session;
  stage: StageOf<"period">;
  given: GivenFiles;
  editor: CodeEditor | null;
  showsTabs: boolean;
  readOnly: boolean;
  onReady(editor: CodeEditor): void;
}

export function EditorPane({
  session,
  stage,
  given,
  editor,
  showsTabs,
  readOnly,
  onReady,
}: EditorPaneProps): ReactNode {
  const { attempt } = stage;
  const { wordCompletion, syntaxErrors } = stage.editor;
  const [start] = useState(() => session.codes.get(attempt.id) ?? attempt.starter);
  const project = editor?.project;
  const open = useProject(project)?.open;
  useEffect(() => editor?.lock(readOnly), [editor, readOnly]);
  const [refused, setRefused] = useState(false);
  const saved = useSaveShortcut(session);
  const ariaLabel = `${t("editor.label")} ${t("editor.howToLeave")}`;
  const options = useMemo(
    () => ({ ...OPTIONS, ...(wordCompletion && WORD_COMPLETION), ariaLabel }),
    [wordCompletion, ariaLabel],
  );

  const onMount: OnMount = (instance, monaco) => {
    const ready = trackEditor({
      monaco,
      instance,
      session,
      attempt: attempt.id,
      project:
        typeof start === "string"
          ? undefined
          : { files: start, readOnly: given.readOnly, entry: attempt.project?.entry ?? null },
      onTooLong: () => setRefused(true),
    });
    tidySpaces(monaco, instance);
    if (syntaxErrors) markSyntax(session, attempt.id, ready);
    if (document.hidden) session.logFocus();
    instance.focus();
    onReady(ready);
  };

  return (
    <div className="flex h-full flex-col">
      {project && showsTabs && <FileTabs project={project} onChosen={() => editor.instance.focus()} />}
      <div translate="no" className="relative min-h-0 flex-1 contain-strict">
        {project && open && <FileView path={open.path} content={project.contentOf(open)} />}
        <Editor
          language="python"
          defaultValue={typeof start === "string" ? start : ""}
          theme={EDITOR_THEME}
          options={options}
          loading={null}
          onMount={onMount}
        />
      </div>
      <p className="truncate px-3 text-[11px] text-muted leading-5">
        <span role="status" className="font-medium text-success">
          {saved && t("editor.saved")}
        </span>
        <span hidden={saved}>{t("editor.howToLeave")}</span>
      </p>
      {refused && (
        <Dialog title={t("editor.tooLong")} onClose={() => setRefused(false)}>
          <p>
            {t(project ? "editor.projectLimit" : "editor.limit", {
              limit: LIMITS.codeCharacters,
              total: LIMITS.projectCharacters,
            })}
          </p>
        </Dialog>
      )}
    </div>
  );
}
