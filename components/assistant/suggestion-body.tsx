"use client";

import { Code, MessageSquare, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Markdown } from "@/components/ui/markdown";
import { fileName } from "@/lib/base/shared/file-tree";
import type { Evidence, Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { t } from "@/lib/definitions/texts/texts";
import { useController } from "./controller-context";
import { CopySource } from "./copy-source";

const SOURCE_ICONS = { code: Code, traceback: TriangleAlert, message: MessageSquare };

function citationLabel({ source, startLine, endLine = startLine }: Evidence): string {
  if (source !== "code" || startLine === undefined) return t(`evidence.${source}`);
  return t(endLine === startLine ? "evidence.line" : "evidence.lines", {
    first: startLine,
    last: endLine ?? "",
  });
}

function Citation({
  suggestion,
  evidence,
  index,
}: {
  suggestion: Suggestion;
  evidence: Evidence;
  index: number;
}): ReactNode {
  const actions = useController()?.actions;
  const [gone, setGone] = useState(false);
  const Icon = SOURCE_ICONS[evidence.source];
  return (
    <button
      type="button"
      disabled={!actions}
      onClick={() => setGone(!actions?.openEvidence(suggestion, index))}
      className="flex h-6 w-full items-center gap-1.5 rounded bg-sunken px-2 text-xs enabled:cursor-pointer enabled:hover:bg-warning-soft"
    >
      <Icon className="size-3 shrink-0 text-muted" />
      <span className="shrink-0 font-medium">
        {evidence.path && `${fileName(evidence.path)} · `}
        {citationLabel(evidence)}
      </span>
      <span className="truncate font-mono text-muted">{gone ? t("evidence.gone") : evidence.quote}</span>
    </button>
  );
}

export function SuggestionBody({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const { id, code, explanation, evidence } = suggestion;
  return (
    <>
      <CopySource source="suggestion" sourceId={id}>
        {(onCopy) => (
          <>
            {code && <CodeBlock code={code} onCopy={onCopy} />}
            <Markdown className="assistant-text" onCopy={onCopy}>
              {explanation}
            </Markdown>
          </>
        )}
      </CopySource>
      {evidence.length > 0 && (
        <ul aria-label={t("evidence.heading")} className="mt-2 space-y-1">
          {evidence.map((cited, index) => (
            <li key={index}>
              <Citation suggestion={suggestion} evidence={cited} index={index} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
