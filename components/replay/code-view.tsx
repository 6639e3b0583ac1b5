"use client";

import type * as Monaco from "monaco-editor";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { EDITOR_OPTIONS } from "@/components/workspace/monaco-loader";
import { languageOf } from "@/lib/participant/workspace/browser/project-editor";
import { authorOf, spansOf } from "@/lib/research/authorship/authors";
import { markAll, patchBetween } from "@/lib/research/authorship/marked-code";
import type { Frame } from "@/lib/research/replay/replay";
import "./replay.css";

export interface Lines {
  startLine: number;
  endLine: number;
  /** Their file, in a project. */
  path?: string;
}

interface CodeViewProps {
  monaco: typeof Monaco;
  frame: Frame;
  coloured: boolean;
  /** The researcher selected lines, or let go of them. */
  onSelect(lines: Lines | null): void;
}

interface View {
  editor: Monaco.editor.IStandaloneCodeEditor;
  decorations: Monaco.editor.IEditorDecorationsCollection;
}

function rangeIn(model: Monaco.editor.ITextModel, start: number, end: number): Monaco.IRange {
  const [from, to] = [model.getPositionAt(start), model.getPositionAt(end)];
  return {
    startLineNumber: from.lineNumber,
    startColumn: from.column,
    endLineNumber: to.lineNumber,
    endColumn: to.column,
  };
}

function decorate(
  model: Monaco.editor.ITextModel,
  { marks, selection, completion }: Frame,
  coloured: boolean,
): Monaco.editor.IModelDeltaDecoration[] {
  const decorations: Monaco.editor.IModelDeltaDecoration[] = [];
  const add = (start: number, end: number, options: Monaco.editor.IModelDecorationOptions): void =>
    void decorations.push({
      range: rangeIn(model, start, end),
      options: { showIfCollapsed: start === end, ...options },
    });
  for (const { start, end, mark } of coloured ? spansOf(marks) : []) {
    add(start, end, { inlineClassName: `by-${authorOf(mark)}` });
  }
  if (selection) {
    const { offset, length } = selection;
    add(offset, offset + length, { className: length > 0 ? "their-selection" : "their-cursor" });
  }
  if (completion) {
    const content = completion.text.replace(/\n\s*/g, " ↵ ");
    add(completion.offset, completion.offset, { after: { content, inlineClassName: "their-completion" } });
  }
  return decorations;
}

function linesOf({ startLineNumber, endLineNumber, endColumn }: Monaco.IRange): Lines {
  // Selecting whole lines leaves the cursor at the start of the next one.
  return { startLine: startLineNumber, endLine: endLineNumber - (endColumn === 1 ? 1 : 0) };
}

/** The participant's code, with their cursor kept in view. */
export function CodeView({ monaco, frame, coloured, onSelect }: CodeViewProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<View>();

  useEffect(() => {
    if (!container.current) return;
    const editor = monaco.editor.create(container.current, {
      ...EDITOR_OPTIONS,
      language: "python",
      wordWrap: "on",
      readOnly: true,
      domReadOnly: true,
      tabFocusMode: true,
      renderLineHighlight: "none",
      ariaLabel: "The participant's code",
    });
    editor.getModel()?.setEOL(monaco.editor.EndOfLineSequence.LF);
    editor.onDidChangeCursorSelection(({ selection }) =>
      onSelect(selection.isEmpty() ? null : linesOf(selection)),
    );
    setView({ editor, decorations: editor.createDecorationsCollection() });
    return () => editor.dispose();
  }, [monaco, onSelect]);

  useEffect(() => {
    const model = view?.editor.getModel();
    if (!view || !model) return;
    monaco.editor.setModelLanguage(model, languageOf(frame.path));
    if (model.getValue() !== frame.code) {
      // A patch, since setting the whole text makes the syntax colours flicker.
      const { offset, deleted, inserted } = patchBetween(
        markAll(model.getValue(), " "),
        markAll(frame.code, " "),
      );
      model.applyEdits([{ range: rangeIn(model, offset, offset + deleted), text: inserted.code }]);
      // Monaco widens a patch that would split an emoji.
      if (model.getValue() !== frame.code) model.setValue(frame.code);
      view.editor.setPosition(model.getPositionAt(offset));
    }
    view.decorations.set(decorate(model, frame, coloured));
  }, [monaco, view, frame, coloured]);

  useEffect(() => {
    const position = frame.selection && view?.editor.getModel()?.getPositionAt(frame.selection.offset);
    if (position) view?.editor.revealPositionInCenterIfOutsideViewport(position);
  }, [view, frame.selection]);

  return <div ref={container} translate="no" className="absolute inset-0" />;
}
