"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Segments } from "../controls";
import { useDraft } from "../draft/draft-context";
import { useSearchValue } from "../use-search-value";
import { DesignForms } from "./design-forms";
import { YamlEditor } from "./yaml-editor";

/** Forms need a document to edit, so they wait while the YAML cannot be read. */
export function WhileReadable({ children }: { children: ReactNode }): ReactNode {
  const { data, problems } = useDraft();
  if (data) return children;
  return (
    <Notice tone="danger">
      The study file is not valid YAML at line {problems[0]?.line ?? 1}. Fix it under Design, in the YAML
      view, or discard your changes.
    </Notice>
  );
}

export function DesignPage(): ReactNode {
  const [chosen, setView] = useSearchValue("view");
  const view = chosen === "yaml" ? "yaml" : "forms";
  return (
    <div className="space-y-5">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Segments
          label="Edit as"
          value={view}
          options={{ forms: "Forms", yaml: "YAML" }}
          onChange={setView}
        />
        <p className="text-[13px] text-muted">
          The forms and the YAML edit the same file. Participants see a change only after you save a new
          version.
        </p>
      </div>
      {view === "yaml" ? (
        <YamlEditor />
      ) : (
        <WhileReadable>
          <DesignForms />
        </WhileReadable>
      )}
    </div>
  );
}
