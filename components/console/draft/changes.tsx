import clsx from "clsx";
import { structuredPatch } from "diff";
import { type ReactNode, useMemo, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Table } from "@/components/ui/table";
import { type Content, isImage, sizeOf } from "@/lib/base/shared/file-tree";
import {
  changesBetween,
  type FileChange,
  type StudyFiles,
  versionChanges,
} from "@/lib/research/console/draft/draft";
import { fileSize } from "@/lib/research/console/draft/file-size";
import { settingChanges } from "@/lib/research/console/versions/setting-changes";
import { FileImage } from "./file-image";

const DIFF_TIMEOUT_MS = 1000;
const LINE_STYLES: Record<string, string> = {
  "+": "bg-success-soft",
  "-": "bg-danger-soft",
  "@": "bg-sunken text-muted",
};

interface ChangesProps {
  before?: StudyFiles;
  after: StudyFiles;
  /** Both sides are saved versions. */
  saved?: boolean;
}

export function Changes({ before, after, saved }: ChangesProps): ReactNode {
  const changes = (saved ? versionChanges : changesBetween)(before, after);
  if (changes.length === 0) return <p className="text-[13px] text-muted">Nothing differs.</p>;
  return (
    <div className="space-y-2">
      {before && <SettingChanges before={before.yaml} after={after.yaml} />}
      {changes.map((change) => (
        <FileDiff key={change.file} {...change} />
      ))}
    </div>
  );
}

function SettingChanges({ before, after }: { before: string; after: string }): ReactNode {
  const changes = useMemo(() => (before === after ? [] : settingChanges(before, after)), [before, after]);
  if (changes.length === 0) return null;
  const cell = (value?: string): ReactNode => (
    <td title={value} className="truncate">
      {value || <span className="text-muted">none</span>}
    </td>
  );
  return (
    <Table aria-label="Settings that differ" className="table-fixed">
      <thead>
        <tr>
          <th className="w-3/5">Setting</th>
          <th>Before</th>
          <th>After</th>
        </tr>
      </thead>
      <tbody>
        {changes.map((change) => (
          <tr key={change.setting}>
            <td className="break-words">{change.setting.replaceAll(".", " › ")}</td>
            {cell(change.before)}
            {cell(change.after)}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function FileDiff({ file, before, after }: FileChange): ReactNode {
  const whole = before === undefined ? "Added" : after === undefined ? "Removed" : null;
  // Closed files are not rendered, since a study can have thousands.
  const [open, setOpen] = useState(!whole || !file.includes("/"));
  const isText = typeof before !== "object" && typeof after !== "object" && !isImage(file);
  return (
    <details
      open={open}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      className="overflow-hidden rounded-lg border bg-surface"
    >
      <summary className="wrap-anywhere cursor-pointer px-3 py-1.5 font-mono text-xs -outline-offset-2">
        {file} {whole && <Badge className="ml-1 font-sans">{whole}</Badge>}
      </summary>
      {open && isText && <LineDiff file={file} before={before} after={after} />}
      {open && !isText && (
        <div className="flex divide-x border-t">
          {before !== undefined && (
            <WholeFile label={whole ? "Size" : "Before"} file={file} content={before} />
          )}
          {after !== undefined && <WholeFile label={whole ? "Size" : "After"} file={file} content={after} />}
        </div>
      )}
    </details>
  );
}

function WholeFile({ label, file, content }: { label: string; file: string; content: Content }): ReactNode {
  return (
    <figure className="min-w-0 flex-1 space-y-2 px-3 py-2">
      <figcaption className="text-muted text-xs">
        {label}: {fileSize(sizeOf(content))}
      </figcaption>
      {isImage(file) && <FileImage path={file} content={content} className="max-h-40" />}
    </figure>
  );
}

function LineDiff({ file, before, after }: { file: string; before?: string; after?: string }): ReactNode {
  const lines = useMemo(() => {
    const patch = structuredPatch(file, file, before ?? "", after ?? "", "", "", {
      context: 3,
      timeout: DIFF_TIMEOUT_MS,
    });
    const hunks = patch?.hunks.flatMap((hunk) => [
      `@ Line ${hunk.newStart}`,
      ...hunk.lines.filter((line) => !line.startsWith("\\")),
    ]);
    return hunks ?? ["@ Too much differs to show line by line."];
  }, [file, before, after]);
  return (
    <div className="border-t font-mono text-xs leading-5">
      {lines.map((line, index) => (
        <div key={index} className={clsx("flex px-2", LINE_STYLES[line.charAt(0)])}>
          <span className="w-4 shrink-0 select-none">{/^[+-]/.exec(line)?.[0]}</span>
          <span className="min-h-5 min-w-0 whitespace-pre-wrap break-words">{line.slice(1)}</span>
        </div>
      ))}
    </div>
  );
}
