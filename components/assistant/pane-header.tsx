import type { ReactNode } from "react";

export function PaneHeader({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="flex h-10 shrink-0 items-center gap-1 pr-2 pl-3 [@media(max-height:480px)]:h-8">
      <h2 className="mr-auto truncate font-semibold text-[13px]">{title}</h2>
      {children}
    </div>
  );
}
