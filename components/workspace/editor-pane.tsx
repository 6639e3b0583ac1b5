import { Editor, type OnMount } from "@monaco-editor/react";
import { type ReactNode, useMemo, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { LIMITS } from "@/lib/base/shared/limits";
import { t } from "@/lib/definitions/texts/texts";
import type { AttemptView } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { tidySpaces } from "@/lib/participant/workspace/browser/tidy-spaces";
import type { CodeEditor } from "@/lib/participant/workspace/browser/track-editor";
import { trackEditor } from "@/lib/participant/workspace/browser/track-editor";
import { CLIPBOARD_OPTIONS, EDITOR_OPTIONS, EDITOR_THEME } from "./monaco-loader";
import { useSaveShortcut } from "./use-save-shortcut";

const OPTIONS = { ...EDITOR_OPTIONS, ...CLIPBOARD_OPTIONS, detectIndentation: false };

interface EditorPaneProps {
  session: Session;
  attempt: AttemptView;
  readOnly: boolean;
  onReady(editor: CodeEditor): void;
}

export function EditorPane({ session, attempt, readOnly, onReady }: EditorPaneProps): ReactNode {
  const [refused, setRefused] = useState(false);
  const saved = useSaveShortcut(session);
  const ariaLabel = `${t("editor.label")} ${t("editor.howToLeave")}`;
  const options = useMemo(() => ({ ...OPTIONS, readOnly, ariaLabel }), [readOnly, ariaLabel]);

  const onMount: OnMount = (instance, monaco) => {
    const editor = trackEditor({
      monaco,
      instance,
      session,
      attempt: attempt.id,
      onTooLong: () => setRefused(true),
    });
    tidySpaces(monaco, instance);
    if (document.hidden) session.logFocus();
    instance.focus();
    onReady(editor);
  };

  return (
    <div className="flex h-full flex-col">
      <div translate="no" className="min-h-0 flex-1 contain-strict">
        <Editor
          language="python"
          defaultValue={session.codes.get(attempt.id) ?? attempt.starter}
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
          <p>{t("editor.limit", { limit: LIMITS.codeCharacters })}</p>
        </Dialog>
      )}
    </div>
  );
}
