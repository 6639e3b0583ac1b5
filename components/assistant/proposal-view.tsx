"use client";

import clsx from "clsx";
import type * as Monaco from "monaco-editor";
import { type ReactNode, useCallback, useRef, useState } from "react";
import { type Code, codeLike, filesOf, textOf } from "@/lib/definitions/files/files";
import { t } from "@/lib/definitions/texts/texts";
import { DiffView } from "./diff-view";

interface ProposalViewProps {
  monaco: typeof Monaco;
  code: Code;
  proposal: Code;
  /** Leave out for a proposal that is only shown. */
  onEdit?(proposal: Code): void;
  onCopy?(text: string): void;
}

/** A proposal as a diff. In a project, each of its files has a tab. */
export function ProposalView({ monaco, code, proposal, onEdit, onCopy }: ProposalViewProps): ReactNode {
  const [present, proposed] = [filesOf(code), filesOf(proposal)];
  const paths = Object.keys(proposed);
  const edits = useRef<Record<string, string>>({});
  // While a file is shown, its diff holds the edits. They are read here only when another is chosen.
  const [{ chosen, edited }, setShown] = useState({ chosen: "", edited: {} });
  const path = chosen in proposed ? chosen : (paths[0] ?? "");
  const edit = useCallback(
    (text: string) => {
      edits.current[path] = text;
      onEdit?.(codeLike(proposal, { ...filesOf(proposal), ...edits.current }));
    },
    [path, proposal, onEdit],
  );
  return (
    <>
      {typeof proposal === "object" && (
        <nav
          aria-label={t("preview.files")}
          translate="no"
          className="flex h-8 shrink-0 overflow-x-auto border-b bg-sunken text-xs"
        >
          {paths.map((file) => (
            <button
              key={file}
              type="button"
              aria-current={file === path}
              className={clsx(
                "shrink-0 cursor-pointer border-r px-2.5 -outline-offset-2",
                file === path ? "bg-surface font-medium" : "text-muted",
              )}
              onClick={() => file !== path && setShown({ chosen: file, edited: { ...edits.current } })}
            >
              {file in present ? file : t("preview.newFile", { path: file })}
            </button>
          ))}
        </nav>
      )}
      <DiffView
        monaco={monaco}
        path={path}
        code={textOf(present, path)}
        proposal={textOf({ ...proposed, ...edited }, path)}
        onEdit={onEdit && edit}
        onCopy={onCopy}
      />
    </>
  );
}
