import clsx from "clsx";
import { Cloud, CloudCheck, CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { t } from "@/lib/definitions/texts/texts";
import type { Session } from "@/lib/participant/workspace/browser/session";

export function SaveStatus({ session }: { session: Session }): ReactNode {
  const state = useStore(session.log.saveState);
  const fine = state === "saved" || state === "saving";
  const Icon = fine ? (state === "saved" ? CloudCheck : Cloud) : CloudOff;
  return (
    <span
      // Saving and saved alternate every few seconds, which a screen reader should not read out.
      role={fine ? undefined : "alert"}
      data-save-state={state}
      className={clsx(
        "flex min-w-17 items-center gap-1.5 whitespace-nowrap pl-1 text-xs",
        fine ? "text-muted" : "font-medium text-warning",
      )}
    >
      <Icon aria-hidden className="size-3.5" />
      <span key={state}>{t(`save.${state}`)}</span>
    </span>
  );
}
