"use client";

import { type ReactNode, useState } from "react";
import { textFiles } from "@/lib/base/shared/file-tree";
import type { ONE_FILE_NAMES, TaskFiles } from "@/lib/definitions/tasks/task";
import { Segments } from "../controls";
import { FileEditor } from "../draft/file-editor";
import { StatementPreview } from "./statement-preview";

type Name = (typeof ONE_FILE_NAMES)[number];

const FILES: Record<Name, string> = {
  "statement.md": "Statement",
  "starter.py": "Starter",
  "solution.py": "Solution",
  "tests.py": "Tests",
  "task.yaml": "Settings",
};

const PURPOSES: Record<Name, string> = {
  "statement.md": "What participants are asked to do, in Markdown.",
  "starter.py": "The code that participants start with. It must not pass every test.",
  "solution.py": "A whole file that passes every test. Participants never see it.",
  "tests.py": "Functions named test_…, which import the participant's file as main.",
  "task.yaml": "The title, and any packages, subtasks and cpuSeconds.",
};

export interface TaskFilesProps {
  files: TaskFiles;
  /** Typing in one file is undone as one step. */
  onChange(files: TaskFiles, typingIn?: string): void;
}

export function OneFileEditor({ files, onChange }: TaskFilesProps): ReactNode {
  const [file, setFile] = useState<Name>("statement.md");
  return (
    <div className="overflow-hidden rounded-lg border bg-surface">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b p-2">
        <Segments label="File" value={file} options={FILES} onChange={setFile} />
        <p className="text-muted text-xs">{PURPOSES[file]}</p>
      </div>
      <div className="flex h-[calc(100dvh-26rem)] min-h-72 divide-x">
        <div className="min-w-0 flex-1">
          <FileEditor
            key={file}
            file={file}
            text={textFiles(files)[file] ?? ""}
            onChange={(text) => onChange({ ...files, [file]: text }, file)}
          />
        </div>
        {file === "statement.md" && <StatementPreview files={files} />}
      </div>
    </div>
  );
}
