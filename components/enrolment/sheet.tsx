"use client";

import { type ReactNode, useEffect, useRef } from "react";

interface SheetProps {
  /** The study's. */
  title?: string;
  /** Badges and controls for the bar. */
  aside?: ReactNode;
  step?: string;
  heading: string;
  children: ReactNode;
}

/** The layout of every participant page but the workspace. */
export function Sheet({ title, aside, step, heading, children }: SheetProps): ReactNode {
  const start = useRef<HTMLHeadingElement>(null);
  // A new stage loads no new page, so it has to bring the reader to its top itself.
  useEffect(() => {
    scrollTo(0, 0);
    start.current?.focus({ preventScroll: true });
  }, []);

  return (
    <>
      {title && (
        <header className="flex min-h-11 flex-wrap items-center gap-x-2 border-b bg-surface px-4">
          <span className="mr-auto truncate font-medium text-[13px]">{title}</span>
          {aside}
        </header>
      )}
      <main className="mx-auto max-w-2xl px-4 py-8">
        <div className="space-y-5 rounded-xl border bg-surface p-6 leading-relaxed sm:p-8">
          <div>
            {step && <p className="font-medium text-accent text-xs">{step}</p>}
            <h1 ref={start} tabIndex={-1} className="font-semibold text-xl tracking-tight outline-none">
              {heading}
            </h1>
          </div>
          {children}
        </div>
      </main>
    </>
  );
}
