"use client";

import { CircleAlert, CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Problem } from "@/lib/base/input/problem";
import { completeYaml } from "@/lib/research/console/design/complete-yaml";
import { useDraft } from "../draft/draft-context";
import { FileEditor, type MountedEditor } from "../draft/file-editor";

export function YamlEditor(): ReactNode {
  const { files, problems: found, update } = useDraft();
  // A fault in a value that aliases share is found once for each of them.
  const problems = [
    ...new Map(found.map((problem) => [`${problem.line}:${problem.path.at(-1)}`, problem])).values(),
  ];
  const [mounted, setMounted] = useState<MountedEditor>();
  useEffect(() => mounted && offerCompletions(mounted), [mounted]);
  useEffect(() => mounted && markProblems(mounted, problems), [mounted, problems]);

  function goTo({ line, column }: Problem): void {
    mounted?.editor.setPosition({ lineNumber: line, column });
    mounted?.editor.revealLineInCenter(line);
    mounted?.editor.focus();
  }

  return (
    <div className="overflow-hidden rounded-lg border bg-surface">
      <div className="h-[calc(100dvh-22rem)] min-h-72">
        <FileEditor
          file="study.yaml"
          text={files.yaml}
          onChange={(yaml) => update(() => ({ yaml }), "study.yaml")}
          onMount={setMounted}
        />
      </div>
      <ul aria-label="Problems" className="max-h-28 space-y-1 overflow-y-auto border-t px-3 py-2 text-xs">
        {problems.length === 0 && (
          <li className="flex items-center gap-1.5 text-muted">
            <CircleCheck className="size-3.5 text-success" /> No problems. Press Ctrl+Space to see the
            available settings. To leave the editor, press Esc and then Tab.
          </li>
        )}
        {problems.map((problem) => (
          <li key={`${problem.line}:${problem.message}`}>
            <button
              type="button"
              className="flex cursor-pointer gap-1.5 py-1 text-left text-danger hover:underline"
              onClick={() => goTo(problem)}
            >
              <CircleAlert className="mt-px size-3.5 shrink-0" /> Line {problem.line}: {problem.message}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function markProblems({ editor, monaco }: MountedEditor, problems: Problem[]): void {
  const model = editor.getModel();
  if (!model) return;
  const markers = problems.map(({ line, column, message }) => ({
    severity: monaco.MarkerSeverity.Error,
    message,
    startLineNumber: line,
    startColumn: column,
    endLineNumber: line,
    endColumn: model.getLineMaxColumn(Math.min(line, model.getLineCount())),
  }));
  monaco.editor.setModelMarkers(model, "study", markers);
}

function offerCompletions({ monaco }: MountedEditor): () => void {
  const provider = monaco.languages.registerCompletionItemProvider("yaml", {
    provideCompletionItems(model, position) {
      const typed =
        /[\w-]*$/.exec(
          model
            .getLineContent(position.lineNumber)
            .slice(0, position.column - 1)
            .slice(-64),
        )?.[0] ?? "";
      const range = monaco.Range.fromPositions(position.delta(0, -typed.length), position);
      const suggestions = completeYaml(model.getValue(), model.getOffsetAt(position)).map(
        ({ label, insert, description }) => ({
          label: { label, description },
          insertText: insert,
          kind: monaco.languages.CompletionItemKind[insert === label ? "Value" : "Property"],
          range,
        }),
      );
      return { suggestions };
    },
  });
  return () => provider.dispose();
}
