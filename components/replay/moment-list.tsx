"use client";

import clsx from "clsx";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { minutesAndSeconds } from "@/lib/base/shared/minutes-and-seconds";
import type { Moment } from "@/lib/research/replay/moments";
import { momentColour } from "./timeline";

interface MomentListProps {
  moments: readonly Moment[];
  /** How many have happened. */
  passed: number;
  seek(at: number): void;
}

export const MomentList = memo(function MomentList({ moments, passed, seek }: MomentListProps): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // Not scrollIntoView, which would move the page too.
    const [box, item] = [list.current, list.current?.children[passed - 1]];
    if (!box || !(item instanceof HTMLElement)) return;
    const lowest = item.offsetTop + item.offsetHeight - box.clientHeight;
    box.scrollTop = Math.min(item.offsetTop, Math.max(lowest, box.scrollTop));
  }, [passed]);

  if (moments.length === 0) {
    return <p className="p-3 text-muted text-xs">This attempt has no runs, suggestions or messages.</p>;
  }
  return (
    <ol ref={list} aria-label="Marks" className="relative overflow-y-auto py-1">
      {moments.map((moment, index) => (
        <li key={index}>
          <button
            type="button"
            aria-current={index === passed - 1 || undefined}
            // Hundreds of tab stops would trap a keyboard here. Previous mark and Next mark go through them.
            tabIndex={index === Math.max(0, passed - 1) ? 0 : -1}
            onClick={() => seek(moment.at)}
            className={clsx(
              "flex w-full cursor-pointer gap-2 px-3 py-1 text-left text-xs -outline-offset-2",
              index === passed - 1 ? "bg-accent-soft" : "hover:bg-sunken",
              index >= passed && "text-muted",
            )}
          >
            <span className="w-8 shrink-0 text-muted tabular-nums">{minutesAndSeconds(moment.at)}</span>
            <span className={clsx("mt-1 size-2 shrink-0 rounded-full bg-current", momentColour(moment))} />
            <span className="min-w-0 break-words">{moment.text}</span>
          </button>
        </li>
      ))}
    </ol>
  );
});
