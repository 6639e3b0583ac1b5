"use client";

import clsx from "clsx";
import { File, FileImage, FilePlus, Folder, Lock, Package, Upload } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { type Content, isImage, sizeOf } from "@/lib/base/shared/file-tree";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import { fileSize } from "@/lib/research/console/draft/file-size";
import { PARTS, type Part, partOf, type TreeRow, treeRows } from "@/lib/research/console/tasks/project-files";
import { IconButton } from "../controls";

const TITLES: Record<Part, string> = {
  "": "Task",
  "starter/": "Starter",
  "solution/": "Solution",
  "tests/": "Hidden tests",
  "wheels/": "Wheels",
};

interface ProjectTreeProps {
  files: TaskFiles;
  current: string;
  isReadOnly(path: string): boolean;
  onOpen(path: string): void;
  onAdd(part: Part): void;
  onUpload(part: Part, files: File[]): void;
}

export function ProjectTree(props: ProjectTreeProps): ReactNode {
  return (
    <nav
      aria-label="Files"
      className="max-h-[max(44rem,100dvh-20rem)] w-56 shrink-0 space-y-1 overflow-y-auto bg-sunken/50 p-1.5"
    >
      {PARTS.map((part) => (
        <PartFiles key={part} part={part} {...props} />
      ))}
    </nav>
  );
}

function PartFiles({
  part,
  files,
  current,
  isReadOnly,
  onOpen,
  onAdd,
  onUpload,
}: ProjectTreeProps & { part: Part }): ReactNode {
  const chooser = useRef<HTMLInputElement>(null);
  const title = TITLES[part];
  const rows = treeRows(
    Object.keys(files).filter((path) => partOf(path) === part),
    part,
  );
  return (
    <section aria-label={title}>
      <div className="flex items-center pl-2">
        <h3 className="mr-auto font-medium text-muted text-xs">{title}</h3>
        {part !== "wheels/" && (
          <IconButton label={`New file in ${title}`} onClick={() => onAdd(part)}>
            <FilePlus />
          </IconButton>
        )}
        <IconButton label={`Upload to ${title}`} onClick={() => chooser.current?.click()}>
          <Upload />
        </IconButton>
        <input
          ref={chooser}
          type="file"
          hidden
          multiple
          accept={part === "wheels/" ? ".whl" : undefined}
          onChange={({ target }) => {
            const chosen = [...(target.files ?? [])];
            // Or choosing the same file again would do nothing.
            target.value = "";
            if (chosen.length > 0) onUpload(part, chosen);
          }}
        />
      </div>
      {rows.map((row) => (
        <Row
          key={row.path}
          row={row}
          content={files[row.path]}
          current={row.path === current}
          readOnly={isReadOnly(row.path)}
          onOpen={onOpen}
        />
      ))}
    </section>
  );
}

interface RowProps {
  row: TreeRow;
  /** Undefined for a folder. */
  content?: Content;
  current: boolean;
  readOnly: boolean;
  onOpen(path: string): void;
}

function Row({ row: { path, name, depth }, content, current, readOnly, onOpen }: RowProps): ReactNode {
  const look = "flex h-6 w-full items-center gap-1.5 rounded-md pr-2 text-left text-[13px] [&_svg]:shrink-0";
  const style = { paddingLeft: 8 + depth * 12 };
  if (content === undefined) {
    return (
      <p style={style} className={clsx(look, "text-muted")}>
        <Folder className="size-3.5" /> <span className="truncate">{name}</span>
      </p>
    );
  }
  const Icon = isImage(path) ? FileImage : path.endsWith(".whl") ? Package : File;
  return (
    <button
      type="button"
      title={path}
      aria-label={path}
      aria-current={current || undefined}
      style={style}
      onClick={() => onOpen(path)}
      className={clsx(
        look,
        "cursor-pointer -outline-offset-2",
        current ? "bg-accent-soft font-medium text-accent" : "hover:bg-sunken",
      )}
    >
      <Icon className={clsx("size-3.5", !current && "text-muted")} />
      <span className="min-w-0 flex-1 truncate">{name}</span>
      {typeof content !== "string" && (
        <span className="shrink-0 font-normal text-muted text-xs">{fileSize(sizeOf(content))}</span>
      )}
      {readOnly && <Lock className="size-3 text-muted" />}
    </button>
  );
}
