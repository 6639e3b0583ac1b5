import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { reveal } from "@/components/ui/reveal";

interface FileRowProps extends ComponentProps<"button"> {
  icon?: ReactNode;
  depth?: number;
  current?: boolean;
  /** Buttons at the row's end. */
  actions?: ReactNode;
}

/** One line of the files pane. */
export function FileRow({ icon, depth = 0, current, actions, children, ...button }: FileRowProps): ReactNode {
  return (
    <div
      ref={current ? reveal : undefined}
      className={clsx(
        "flex h-6 items-center pr-1",
        current ? "bg-accent-soft font-medium" : "hover:bg-sunken",
      )}
    >
      <button
        type="button"
        aria-current={current}
        style={{ paddingLeft: 12 + depth * 14 }}
        className="flex h-full min-w-0 flex-1 cursor-pointer items-center gap-1.5 text-left -outline-offset-2 disabled:cursor-default disabled:opacity-50 [&>svg]:size-3.5 [&>svg]:shrink-0 [&>svg]:text-muted"
        {...button}
      >
        {icon}
        <span translate="no" className="truncate">
          {children}
        </span>
      </button>
      {actions}
    </div>
  );
}

export function RowButton({
  label,
  children,
  onClick,
}: {
  label: string;
  children: ReactNode;
  onClick(): void;
}): ReactNode {
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      className="grid size-6 shrink-0 cursor-pointer place-items-center rounded text-muted -outline-offset-2 hover:text-ink [&>svg]:size-3.5"
      onClick={onClick}
    >
      {children}
    </button>
  );
}
