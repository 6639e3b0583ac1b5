"use client";

import clsx from "clsx";
import type * as Monaco from "monaco-editor";
import { memo, type ReactNode, useState } from "react";
import useSWR from "swr";
import { ProposalView } from "@/components/assistant/proposal-view";
import { Checkbox } from "@/components/console/controls";
import { Loaded } from "@/components/console/page";
import { Badge } from "@/components/ui/badge";
import { Select } from "@/components/ui/field";
import { Spinner } from "@/components/ui/spinner";
import { loadMonaco } from "@/components/workspace/monaco-loader";
import { OutputText } from "@/components/workspace/output-text";
import { FileView } from "@/components/workspace/project/file-view";
import { TestResults } from "@/components/workspace/test-results";
import { mapValues } from "@/lib/base/shared/map-values";
import type { Code } from "@/lib/definitions/files/files";
import { AUTHORS, charactersByAuthor } from "@/lib/research/authorship/authors";
import { joined } from "@/lib/research/authorship/marked-code";
import { humanise } from "@/lib/research/console/shared/wording";
import { runEnding } from "@/lib/research/replay/moments";
import type { Recording } from "@/lib/research/replay/recording";
import type { Frame } from "@/lib/research/replay/replay";
import { CodeView, type Lines } from "./code-view";
import { Scroller } from "./scroller";

function Legend({ frame }: { frame: Frame }): ReactNode {
  const counts = charactersByAuthor(joined(frame.files));
  return (
    <ul aria-label="Characters by author" className="flex flex-wrap gap-x-1.5 text-xs tabular-nums">
      {AUTHORS.filter((author) => author !== "unknown" || counts.unknown > 0).map((author) => (
        <li key={author} className={clsx("px-1.5 py-0.5", `by-${author}`)}>
          {humanise(author)} {counts[author].toLocaleString("en")}
        </li>
      ))}
    </ul>
  );
}

function Preview({
  monaco,
  frame,
  proposal,
}: {
  monaco: typeof Monaco;
  frame: Frame;
  proposal: Code;
}): ReactNode {
  return (
    <section aria-label="Preview" className="absolute inset-0 flex flex-col bg-surface">
      <p className="border-b bg-accent-soft px-3 py-1 font-semibold text-accent text-xs">Preview</p>
      <ProposalView monaco={monaco} code={mapValues(frame.files, ({ code }) => code)} proposal={proposal} />
    </section>
  );
}

function Output({ running, lastRun }: Frame): ReactNode {
  const run = running ? null : lastRun;
  return (
    <div className="flex h-[28%] shrink-0 flex-col border-t">
      <div className="flex h-7 shrink-0 items-center gap-2 px-3 text-muted text-xs">
        <h3 className="font-semibold text-ink">Output</h3>
        {running && <Spinner />}
        {running ? "Running" : run ? `The run ${runEnding(run)}` : "Nothing has run yet"}
      </div>
      <Scroller label="Output" className="px-3 pb-2">
        {run?.tests && <TestResults tests={run.tests} />}
        {run && <OutputText output={run.output} />}
      </Scroller>
    </div>
  );
}

function noticeOf({ away, readingInstructions, feedback }: Frame): string | null {
  if (away) return "In another window";
  if (readingInstructions) return "Reading the instructions";
  return feedback === null ? null : feedback ? `Reading the result: ${feedback}` : "Waiting for the result";
}

/** The editor over its output. */
export const WorkPane = memo(function WorkPane({
  task,
  frame,
  chosen,
  onChoose,
  onSelect,
}: {
  task: Recording["task"];
  frame: Frame;
  /** The file to show, or "" to follow the participant. */
  chosen: string;
  onChoose(path: string): void;
  onSelect(lines: Lines | null): void;
}): ReactNode {
  // Each load gives the same module, and comparing two would walk all of it.
  const loading = useSWR("monaco", () => loadMonaco("completing"), { compare: Object.is });
  const [coloured, setColoured] = useState(true);
  const output = frame.lastRun?.written?.find(({ path }) => path === frame.path)?.content;
  const notice = noticeOf(frame);
  const proposal = frame.pane.preview?.edited ?? frame.pane.preview?.code ?? null;
  return (
    <div className="flex min-h-0 min-w-0 flex-col">
      <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-x-3 border-b px-3">
        <Checkbox
          label="Authorship"
          checked={coloured}
          onChange={({ target }) => setColoured(target.checked)}
        />
        {coloured && <Legend frame={frame} />}
      </div>
      {typeof task.starter === "object" && (
        <div className="flex h-10 shrink-0 items-center gap-3 border-b px-3 text-xs">
          <span className="min-w-0 flex-1 truncate font-mono">{frame.path}</span>
          <Select
            aria-label="File"
            className="h-7! w-48! text-xs!"
            value={chosen}
            onChange={({ target }) => onChoose(target.value)}
          >
            <option value="">Follow the participant</option>
            {[...new Set([...Object.keys({ ...frame.files, ...task.readOnly }), chosen])]
              .filter(Boolean)
              .sort()
              .map((path) => (
                <option key={path}>{path}</option>
              ))}
          </Select>
        </div>
      )}
      <div className="relative flex min-h-0 flex-1 items-center justify-center">
        {frame.written && output !== undefined && <FileView path={frame.path} content={output} />}
        <Loaded query={loading}>
          {(monaco) => (
            <>
              <section aria-label="Code" inert={proposal !== null}>
                <CodeView monaco={monaco} frame={frame} coloured={coloured} onSelect={onSelect} />
              </section>
              {proposal !== null && <Preview monaco={monaco} frame={frame} proposal={proposal} />}
            </>
          )}
        </Loaded>
        {notice && (
          <Badge tone="warning" className="absolute top-2 right-4 z-20">
            {notice}
          </Badge>
        )}
      </div>
      <Output {...frame} />
    </div>
  );
});
