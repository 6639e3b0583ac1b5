"use client";

import Editor from "@monaco-editor/react";
import type * as Monaco from "monaco-editor";
import { type ReactNode, useEffect, useRef, useState } from "react";
import useSWRImmutable from "swr/immutable";
import { EDITOR_OPTIONS, EDITOR_THEME, loadMonaco } from "@/components/workspace/monaco-loader";
import { withLineFeeds } from "@/lib/base/input/text";
import { Loaded } from "../page";

export type MountedEditor = { editor: Monaco.editor.IStandaloneCodeEditor; monaco: typeof Monaco };

const LANGUAGES: Record<string, string> = { yaml: "yaml", md: "markdown", py: "python" };

interface FileEditorProps {
  file: string;
  text: string;
  onChange(text: string): void;
  onMount?(mounted: MountedEditor): void;
}

/** Give it a key for each file. */
export function FileEditor({ file, text, onChange, onMount }: FileEditorProps): ReactNode {
  const loading = useSWRImmutable("monaco", () => loadMonaco("completing").then(() => true));
  const [editor, setEditor] = useState<MountedEditor["editor"]>();
  const known = useRef(text);
  const language = LANGUAGES[file.slice(file.lastIndexOf(".") + 1)];
  const [options] = useState<Monaco.editor.IStandaloneEditorConstructionOptions>({
    ...EDITOR_OPTIONS,
    ariaLabel: file,
    lineNumbersMinChars: 5,
    fixedOverflowWidgets: true,
    quickSuggestions: { other: language === "yaml", strings: language === "yaml" },
    suggestOnTriggerCharacters: true,
    wordWrap: language === "markdown" || language === "yaml" ? "on" : "off",
  });

  // A controlled value makes the cursor jump, so only a change made elsewhere is written in.
  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model || (text === known.current && editor.hasTextFocus())) return;
    known.current = text;
    if (withLineFeeds(model.getValue()) !== text)
      editor.executeEdits(null, [{ range: model.getFullModelRange(), text }]);
  }, [editor, text]);

  return (
    <Loaded query={loading}>
      {() => (
        <Editor
          defaultValue={text}
          language={language}
          theme={EDITOR_THEME}
          options={options}
          loading={null}
          onMount={(mounted, monaco) => {
            setEditor(mounted);
            onMount?.({ editor: mounted, monaco });
          }}
          onChange={(value = "") => {
            const typed = withLineFeeds(value);
            if (typed === known.current) return;
            known.current = typed;
            onChange(typed);
          }}
        />
      )}
    </Loaded>
  );
}
