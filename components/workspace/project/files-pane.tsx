import { FileOutput, FilePlus, FileText, Lock, Pencil, Trash2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "zustand";
import { Input } from "@/components/ui/field";
import { fileName } from "@/lib/base/shared/file-tree";
import { t } from "@/lib/definitions/texts/texts";
import type { ProjectEditor } from "@/lib/participant/workspace/browser/project-editor";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { pathProblem, sameTab, type Tab } from "@/lib/participant/workspace/project-state";
import { FileNameDialog } from "./file-name-dialog";
import { FileRow, RowButton } from "./file-row";
import { FileTree } from "./file-tree";
import { SearchResults } from "./search-results";

const HEADING = "mt-2 px-3 text-muted leading-6";

interface FilesPaneProps {
  session: Session;
  project: ProjectEditor;
  /** Files can still be read. */
  locked: boolean;
  focusEditor(): void;
}

export function FilesPane({ session, project, locked, focusEditor }: FilesPaneProps): ReactNode {
  const { editable, open, deleted, written } = useStore(project.state);
  const [query, setQuery] = useState("");
  const [naming, setNaming] = useState<{ path: string | null } | null>(null);
  const all = [...editable, ...Object.keys(project.options.readOnly)];
  const choose = (tab: Tab) => (): void => {
    project.show(tab);
    focusEditor();
  };

  function renderFile(path: string, depth: number): ReactNode {
    const current = sameTab({ path }, open);
    const isEditable = editable.includes(path);
    const actions = current && isEditable && !locked && (
      <>
        <RowButton label={t("files.renameFile", { path })} onClick={() => setNaming({ path })}>
          <Pencil />
        </RowButton>
        {editable.length > 1 && (
          <RowButton
            label={t("files.deleteFile", { path })}
            onClick={() => {
              project.remove(path);
              focusEditor();
            }}
          >
            <Trash2 />
          </RowButton>
        )}
      </>
    );
    const icon = isEditable ? <FileText /> : <Lock role="img" aria-label={t("files.readOnly")} />;
    return (
      <FileRow
        title={path}
        icon={icon}
        depth={depth}
        current={current}
        actions={actions}
        onClick={choose({ path })}
      >
        {fileName(path)}
      </FileRow>
    );
  }

  return (
    <section aria-label={t("files.heading")} className="flex h-full flex-col text-xs">
      <div className="flex h-10 shrink-0 items-center gap-2 pr-2 pl-3">
        <h2 className="font-medium">{t("files.heading")}</h2>
        <Input
          type="search"
          aria-label={t("files.search")}
          placeholder={t("files.search")}
          maxLength={200}
          spellCheck={false}
          className="h-7! min-w-0 text-xs!"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {!locked && (
          <RowButton label={t("files.new")} onClick={() => setNaming({ path: null })}>
            <FilePlus />
          </RowButton>
        )}
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto pb-2">
        {query.trim() && <SearchResults session={session} project={project} query={query} />}
        <div hidden={query.trim() !== ""}>
          <FileTree paths={all} renderFile={renderFile} />
          {Object.keys(written).length > 0 && <h3 className={HEADING}>{t("files.written")}</h3>}
          {Object.keys(written).map((path) => (
            <FileRow
              key={path}
              icon={<FileOutput />}
              current={sameTab({ path, written: true }, open)}
              onClick={choose({ path, written: true })}
            >
              {path}
            </FileRow>
          ))}
          {Object.keys(deleted).length > 0 && <h3 className={HEADING}>{t("files.deleted")}</h3>}
          {Object.entries(deleted).map(([path, code]) => (
            <FileRow
              key={path}
              icon={<Undo2 />}
              title={pathProblem(path, all) ?? undefined}
              disabled={locked || pathProblem(path, all) !== null}
              onClick={() => {
                project.create(path, code);
                focusEditor();
              }}
            >
              {t("files.restore", { path })}
            </FileRow>
          ))}
        </div>
      </div>
      {naming && !locked && (
        <FileNameDialog
          path={naming.path}
          all={all}
          onDone={(path) => (naming.path === null ? project.create(path) : project.rename(naming.path, path))}
          onClose={() => setNaming(null)}
          returnFocus={focusEditor}
        />
      )}
    </section>
  );
}
