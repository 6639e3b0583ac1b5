"use client";

import clsx from "clsx";
import type * as Monaco from "monaco-editor";
import { memo, type ReactNode, useMemo, useState } from "react";
import useSWR from "swr";
import { DiffView } from "@/components/assistant/diff-view";
import { Checkbox } from "@/components/console/controls";
import { Loaded } from "@/components/console/page";
import { Badge } from "@/components/ui/badge";
import { Spinner } from "@/components/ui/spinner";
import { loadMonaco } from "@/components/workspace/monaco-loader";
import { OutputText } from "@/components/workspace/output-text";
import { AUTHORS, charactersByAuthor } from "@/lib/research/authorship/authors";
import { humanise } from "@/lib/research/console/shared/wording";
import { runEnding } from "@/lib/research/replay/moments";
import type { Frame } from "@/lib/research/replay/replay";
import { CodeView, type Lines } from "./code-view";
import { Scroller } from "./scroller";

function Legend({ frame }: { frame: Frame }): ReactNode {
  const counts = charactersByAuthor(frame);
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
  code,
  proposal,
}: {
  monaco: typeof Monaco;
  code: string;
  proposal: string;
}): ReactNode {
  const editor = useMemo(() => ({ monaco, code: () => code }), [monaco, code]);
  return (
    <section aria-label="Preview" className="absolute inset-0 flex flex-col bg-surface">
      <p className="border-b bg-accent-soft px-3 py-1 font-semibold text-accent text-xs">Preview</p>
      <DiffView editor={editor} proposal={proposal} />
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
        {run && <OutputText output={run.output} />}
      </Scroller>
    </div>
  );
}

/** The editor over its output. */
export const WorkPane = memo(function WorkPane({
  frame,
  onSelect,
}: {
  frame: Frame;
  onSelect(lines: Lines | null): void;
}): ReactNode {
  // Each load gives the same module, and comparing two would walk all of it.
  const loading = useSWR("monaco", () => loadMonaco("completing"), { compare: Object.is });
  const [coloured, setColoured] = useState(true);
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
      <div className="relative flex min-h-0 flex-1 items-center justify-center">
        <Loaded query={loading}>
          {(monaco) => (
            <>
              <section aria-label="Code" inert={proposal !== null}>
                <CodeView monaco={monaco} frame={frame} coloured={coloured} onSelect={onSelect} />
              </section>
              {proposal !== null && <Preview monaco={monaco} code={frame.code} proposal={proposal} />}
            </>
          )}
        </Loaded>
        {(frame.away || frame.readingInstructions) && (
          <Badge tone="warning" className="absolute top-2 right-4">
            {frame.away ? "In another window" : "Reading the instructions"}
          </Badge>
        )}
      </div>
      <Output {...frame} />
    </div>
  );
});
