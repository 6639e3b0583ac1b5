import { Editor, type OnMount } from "@monaco-editor/react";
import { type ReactNode, useMemo, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { LIMITS } from "@/lib/base/shared/limits";
import type { AttemptView } from "@/lib/participant/protocol/session-view";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { tidySpaces } from "@/lib/participant/workspace/browser/tidy-spaces";
import type { CodeEditor } from "@/lib/participant/workspace/browser/track-editor";
import { trackEditor } from "@/lib/participant/workspace/browser/track-editor";
import { CLIPBOARD_OPTIONS, EDITOR_OPTIONS, EDITOR_THEME } from "./monaco-loader";
import { useSaveShortcut } from "./use-save-shortcut";

const HOW_TO_LEAVE = "To leave the editor, press Esc and then Tab.";

const OPTIONS = {
  ...EDITOR_OPTIONS,
  ...CLIPBOARD_OPTIONS,
  ariaLabel: `Your code. ${HOW_TO_LEAVE}`,
  detectIndentation: false,
};

interface EditorPaneProps {
  session: Session;
  attempt: AttemptView;
  readOnly: boolean;
  onReady(editor: CodeEditor): void;
}

export function EditorPane({ session, attempt, readOnly, onReady }: EditorPaneProps): ReactNode {
  const [refused, setRefused] = useState(false);
  const saved = useSaveShortcut(session);
  const options = useMemo(() => ({ ...OPTIONS, readOnly }), [readOnly]);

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
          {saved && "Saved. Your code is also saved automatically."}
        </span>
        <span hidden={saved}>{HOW_TO_LEAVE}</span>
      </p>
      {refused && (
        <Dialog title="That is too much code" onClose={() => setRefused(false)}>
          <p>{`The editor holds ${LIMITS.codeCharacters.toLocaleString("en")} characters at most, so your last change was undone.`}</p>
        </Dialog>
      )}
    </div>
  );
}
