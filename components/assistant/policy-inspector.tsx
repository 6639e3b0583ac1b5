"use client";

import { ChevronDown, FlaskConical } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Controller } from "@/lib/participant/assistant/controller/controller";
import { journalLine } from "@/lib/participant/assistant/pane/journal";
import { type Explanation, explain } from "@/lib/participant/assistant/policy";

const REFRESH_MS = 250;
const JOURNAL_LINES = 12;

interface Reading extends Explanation {
  journal: { key: number; secondsAgo: number; text: string }[];
}

function read({ workspace, store }: Controller): Reading {
  const { policy } = store.getState();
  const now = workspace.now();
  const journal = workspace.history().flatMap((event, key) => {
    const text = journalLine(event);
    return text ? [{ key, secondsAgo: Math.floor((now - event.time) / 1000), text }] : [];
  });
  const explanation = policy
    ? explain(policy, now)
    : { summary: "This condition never offers help on its own.", details: [] };
  return { ...explanation, journal: journal.slice(-JOURNAL_LINES).reverse() };
}

/** For a researcher trying a condition: why the assistant is waiting or firing. It only reads. */
export function PolicyInspector({ controller }: { controller: Controller }): ReactNode {
  const [{ summary, details, journal }, setReading] = useState(() => read(controller));
  useEffect(() => {
    const countdown = setInterval(() => setReading(read(controller)), REFRESH_MS);
    return () => clearInterval(countdown);
  }, [controller]);

  return (
    <details aria-label="Timing" className="group shrink-0 border-t bg-canvas text-xs">
      <summary className="flex h-8 cursor-pointer list-none items-center gap-2 px-3 -outline-offset-2">
        <FlaskConical className="size-3.5 shrink-0 text-warning" />
        <span className="flex-1 truncate tabular-nums">{summary}</span>
        <ChevronDown className="size-3.5 shrink-0 rotate-180 text-muted group-open:rotate-0" />
      </summary>
      <div tabIndex={0} className="h-32 space-y-2 overflow-y-auto px-3 pb-2 -outline-offset-2">
        <p className="text-muted">Participants do not see this pane.</p>
        <p className="whitespace-pre-line empty:hidden">{details.join("\n")}</p>
        <ol aria-label="Recent decisions" className="space-y-0.5">
          {journal.map(({ key, secondsAgo, text }) => (
            <li key={key} className="flex gap-2">
              <span className="w-16 shrink-0 text-muted tabular-nums">{secondsAgo} s ago</span>
              <span className="min-w-0 break-words">{text}</span>
            </li>
          ))}
        </ol>
      </div>
    </details>
  );
}
