"use client";

import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { useAction } from "@/components/ui/use-action";
import { type Content, isImage, sizeOf } from "@/lib/base/shared/file-tree";
import { isFetchedWheel } from "@/lib/definitions/tasks/parse-project";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import { fileSize } from "@/lib/research/console/draft/file-size";
import { asFolderFile } from "@/lib/research/console/tasks/browser/files";
import {
  addFile,
  isFixed,
  type Part,
  partOf,
  removeFile,
  renameFile,
  uploadFiles,
} from "@/lib/research/console/tasks/project-files";
import type { ListedTask } from "@/lib/research/console/tasks/task-facts";
import { IconButton } from "../controls";
import { FileEditor } from "../draft/file-editor";
import { FileImage } from "../draft/file-image";
import { ErrorNotice } from "../page";
import type { TaskFilesProps } from "./one-file-editor";
import { PathDialog } from "./path-dialog";
import { ProjectTree } from "./project-tree";
import { StatementPreview } from "./statement-preview";

/** By a file's path, or else by its part. */
const PURPOSES: Record<string, string> = {
  "statement.md": "What participants are asked to do, in Markdown.",
  "task.yaml": "The title, and any entry, readOnly, packages, subtasks and cpuSeconds.",
  "notes.md": "For the assistant's prompts, as {{notes}}. Participants never see it.",
  "replies.yaml": "What a scripted assistant says, under chat, suggestions and autocomplete.",
  "": "An image that the statement can show.",
  "starter/": "Participants start with this file.",
  "solution/": "Laid over the starter. Participants never see it.",
  "tests/": "Used with pytest for the score. Participants never see it.",
  "wheels/": "A package that the task carries.",
};

export function ProjectEditor({
  task: { id, editable },
  files,
  onChange,
}: TaskFilesProps & { task: ListedTask }): ReactNode {
  const [chosen, choose] = useState("statement.md");
  const [dialog, setDialog] = useState<"rename" | { addTo: Part } | null>(null);
  const close = (): void => setDialog(null);
  // Deleting or undoing can take the open file away.
  const path = Object.hasOwn(files, chosen) ? chosen : "statement.md";
  const content = files[path] ?? "";
  const isReadOnly = (file: string): boolean =>
    partOf(file) === "starter/" && editable?.includes(file.slice("starter/".length)) === false;
  function changeAndOpen(next: TaskFiles, file: string): void {
    onChange(next);
    choose(file);
  }
  const uploading = useAction(async (part: Part, picked: File[]) => {
    const uploads = picked.map((file) => asFolderFile(file, part + file.name));
    changeAndOpen(await uploadFiles(id, files, uploads), uploads[0]?.path ?? path);
  });

  return (
    <>
      <ErrorNotice error={uploading.error} />
      {/* It grows with the tree, so that the solution and tests are not hidden under a long starter. */}
      <div className="flex min-h-[max(24rem,100dvh-20rem)] divide-x overflow-hidden rounded-lg border bg-surface">
        <ProjectTree
          files={files}
          current={path}
          isReadOnly={isReadOnly}
          onOpen={choose}
          onAdd={(addTo) => setDialog({ addTo })}
          onUpload={uploading.run}
        />
        <div className="flex min-w-0 flex-1 flex-col">
          <div className="flex h-10 shrink-0 items-center gap-3 border-b pr-1.5 pl-3">
            <span className="truncate font-mono text-xs">{path}</span>
            {isReadOnly(path) && <Badge>Read-only for participants</Badge>}
            <p className="min-w-0 flex-1 truncate text-muted text-xs">
              {isFetchedWheel(path)
                ? "Fetched for task.yaml's packages."
                : (PURPOSES[path] ?? PURPOSES[partOf(path)])}
            </p>
            {!isFixed(path) && (
              <div className="flex">
                <IconButton label="Rename file" onClick={() => setDialog("rename")}>
                  <Pencil />
                </IconButton>
                <IconButton label="Delete file" onClick={() => onChange(removeFile(files, path))}>
                  <Trash2 />
                </IconButton>
              </div>
            )}
          </div>
          <div className="flex min-h-0 flex-1 divide-x contain-size">
            <div className="grid min-w-0 flex-1 grid-cols-1 grid-rows-1">
              {typeof content === "string" && !isImage(path) ? (
                <FileEditor
                  key={path}
                  file={path}
                  text={content}
                  onChange={(text) => onChange({ ...files, [path]: text }, path)}
                />
              ) : (
                <NotText path={path} content={content} />
              )}
            </div>
            {path === "statement.md" && <StatementPreview files={files} />}
          </div>
        </div>
      </div>
      {dialog === "rename" && (
        <PathDialog
          title="Rename file"
          submit="Rename"
          initial={path}
          onSubmit={(to) => changeAndOpen(renameFile(id, files, path, to), to)}
          onClose={close}
        />
      )}
      {dialog && dialog !== "rename" && (
        <PathDialog
          title="New file"
          submit="Add file"
          initial={dialog.addTo || "notes.md"}
          onSubmit={(file) => changeAndOpen(addFile(id, files, file), file)}
          onClose={close}
        />
      )}
    </>
  );
}

function NotText({ path, content }: { path: string; content: Content }): ReactNode {
  return (
    <div className="flex h-full flex-col items-center justify-center gap-3 p-4 text-[13px] text-muted">
      {isImage(path) ? (
        <FileImage path={path} content={content} className="min-h-0 object-contain" />
      ) : (
        <p>This file is not text, so it cannot be edited here.</p>
      )}
      <p>{fileSize(sizeOf(content))}</p>
    </div>
  );
}
