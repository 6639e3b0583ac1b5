import clsx from "clsx";
import { structuredPatch } from "diff";
import { type ReactNode, useMemo } from "react";
import { Badge } from "@/components/ui/badge";
import { Table } from "@/components/ui/table";
import { changesBetween, type FileChange, type StudyFiles } from "@/lib/research/console/draft/draft";
import { settingChanges } from "@/lib/research/console/versions/setting-changes";

const DIFF_TIMEOUT_MS = 1000;
const LINE_STYLES: Record<string, string> = {
  "+": "bg-success-soft",
  "-": "bg-danger-soft",
  "@": "bg-sunken text-muted",
};

export function Changes({ before, after }: { before?: StudyFiles; after: StudyFiles }): ReactNode {
  const changes = changesBetween(before, after);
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
  const whole = before === undefined ? "Added" : after === undefined ? "Removed" : null;
  return (
    <details open={!whole || !file.includes("/")} className="overflow-hidden rounded-lg border bg-surface">
      <summary className="cursor-pointer px-3 py-1.5 font-mono text-xs -outline-offset-2">
        {file} {whole && <Badge className="ml-1 font-sans">{whole}</Badge>}
      </summary>
      <div className="border-t font-mono text-xs leading-5">
        {lines.map((line, index) => (
          <div key={index} className={clsx("flex px-2", LINE_STYLES[line.charAt(0)])}>
            <span className="w-4 shrink-0 select-none">{/^[+-]/.exec(line)?.[0]}</span>
            <span className="min-h-5 min-w-0 whitespace-pre-wrap break-words">{line.slice(1)}</span>
          </div>
        ))}
      </div>
    </details>
  );
}
