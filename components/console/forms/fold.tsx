"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface FoldProps {
  title: ReactNode;
  hint?: string;
  /** Opens it, and never closes it under someone's hands. */
  open?: boolean;
  children: ReactNode;
}

export function Fold({ title, hint, open: wanted = false, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(wanted);
  const [wasWanted, setWasWanted] = useState(wanted);
  if (wanted !== wasWanted) {
    setWasWanted(wanted);
    if (wanted) setOpen(true);
  }
  return (
    <div className="min-w-0">
      <button
        type="button"
        aria-expanded={open}
        className="flex w-full cursor-pointer gap-2 text-left text-[13px]"
        onClick={() => setOpen(!open)}
      >
        <ChevronRight className={`mt-0.5 size-3.5 shrink-0 text-muted ${open ? "rotate-90" : ""}`} />
        <span className="min-w-0">
          <span className="block font-medium">{title}</span>
          {hint && <span className="block text-muted text-xs">{hint}</span>}
        </span>
      </button>
      {open && <div className="mt-4 space-y-4 pl-5.5">{children}</div>}
    </div>
  );
}
