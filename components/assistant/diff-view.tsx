"use client";

import type * as Monaco from "monaco-editor";
import { type ClipboardEvent, type ReactNode, useEffect, useRef } from "react";
import { CLIPBOARD_OPTIONS, EDITOR_OPTIONS } from "@/components/workspace/monaco-loader";
import { languageOf } from "@/lib/participant/workspace/browser/project-editor";
import "./assistant.css";

// Monaco applies this one to every editor of the page, and the study decides it.
const { wordBasedSuggestions: _shared, ...OWN_OPTIONS } = EDITOR_OPTIONS;

interface DiffViewProps {
  monaco: typeof Monaco;
  path: string;
  code: string;
  proposal: string;
  /** Leave out for a diff that is only shown. */
  onEdit?(code: string): void;
  onCopy?(text: string): void;
}

/** A file's code against a proposal that can be edited. */
export function DiffView({ monaco, path, code, proposal, onEdit, onCopy }: DiffViewProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!container.current) return;
    const { createModel, createDiffEditor, EndOfLinePreference } = monaco.editor;
    const original = createModel(code, languageOf(path));
    const modified = createModel(proposal, languageOf(path));
    const diff = createDiffEditor(container.current, {
      ...OWN_OPTIONS,
      ...CLIPBOARD_OPTIONS,
      readOnly: !onEdit,
      renderSideBySide: false,
      // One column of line numbers, so that the code stands where it does in the editor.
      compactMode: true,
      lineDecorationsWidth: 16,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      renderMarginRevertIcon: false,
      // In Python, a change of indentation is a change.
      ignoreTrimWhitespace: false,
    });
    // Monaco's widgets take their tooltips from the newest editor, and fail once a diff's inner editors have gone.
    monaco.editor.create(document.createElement("div"), { model: null }).dispose();
    const view = diff.createViewModel({ original, modified });
    diff.setModel(view);
    // Monaco drops the labels that a diff is created with.
    diff.getOriginalEditor().updateOptions({ ariaLabel: "Present code" });
    diff.getModifiedEditor().updateOptions({ ariaLabel: "Proposed code. To leave, press Esc and then Tab." });
    // Monaco's revealFirstDiff moves the cursor once the diff is computed, which may be in the middle of typing.
    const before = original.getLinesContent();
    const lineNumber = modified.getLinesContent().findIndex((line, index) => line !== before[index]) + 1;
    diff.setPosition({ lineNumber: lineNumber || modified.getLineCount(), column: 1 });
    diff.revealLineInCenter(lineNumber || modified.getLineCount());
    modified.onDidChangeContent(() => onEdit?.(modified.getValue(EndOfLinePreference.LF)));
    return () => {
      // In this order: Monaco throws if a model goes while a diff still holds it.
      diff.setModel(null);
      for (const part of [view, diff, original, modified]) part.dispose();
    };
  }, [monaco, path, code, proposal, onEdit]);

  const copy = (event: ClipboardEvent): void => onCopy?.(event.clipboardData.getData("text/plain"));
  return (
    <div ref={container} translate="no" className="diff-view min-h-0 flex-1" onCopy={copy} onCut={copy} />
  );
}
