import { type ReactNode, useEffect, useState } from "react";
import { textFiles } from "@/lib/base/shared/file-tree";
import { groupBy } from "@/lib/base/shared/group-by";
import { changesFiles } from "@/lib/definitions/files/files";
import { t } from "@/lib/definitions/texts/texts";
import type { ProjectEditor } from "@/lib/participant/workspace/browser/project-editor";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { MAX_MATCHES, type Match, searchFiles } from "@/lib/participant/workspace/search-files";
import { FileRow } from "./file-row";

const REST_MS = 600;
const SHOWN_CHARACTERS = 200;

export function SearchResults({
  session,
  project,
  query,
}: {
  session: Session;
  project: ProjectEditor;
  query: string;
}): ReactNode {
  const [matches, setMatches] = useState<Match[] | null>(null);
  useEffect(() => {
    function search(): number {
      const found = searchFiles({ ...project.files, ...textFiles(project.options.readOnly) }, query);
      setMatches(found);
      return found.length;
    }
    const count = search();
    const logging = setTimeout(
      () => project.options.record({ type: "files_searched", query, matches: count }),
      REST_MS,
    );
    // Edits move lines, so the list follows them after a pause.
    let refresh: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = session.log.subscribe((event) => {
      if (!changesFiles(event)) return;
      clearTimeout(refresh);
      refresh = setTimeout(search, REST_MS);
    });
    return () => {
      for (const timer of [logging, refresh]) clearTimeout(timer);
      unsubscribe();
    };
  }, [session, project, query]);

  const note =
    matches?.length === 0
      ? t("files.noMatch")
      : matches?.length === MAX_MATCHES && t("files.firstMatches", { count: MAX_MATCHES });
  return (
    <>
      {[...groupBy(matches ?? [], ({ path }) => path)].map(([path, lines]) => (
        <div key={path}>
          <h3 translate="no" className="truncate px-3 font-medium leading-6">
            {path}
          </h3>
          {lines.map(({ line, text }) => (
            <FileRow key={line} onClick={() => project.goTo(path, line)}>
              <span className="inline-block min-w-6 pr-1 text-muted tabular-nums">{line}</span>{" "}
              <span className="font-mono">{text.trim().slice(0, SHOWN_CHARACTERS)}</span>
            </FileRow>
          ))}
        </div>
      ))}
      <p role="status" className="px-3 py-1 text-muted empty:hidden">
        {note}
      </p>
    </>
  );
}
