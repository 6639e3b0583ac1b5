"use client";

import clsx from "clsx";
import { structuredPatch } from "diff";
import { memo, type ReactNode, useState } from "react";
import { Button, firstClick } from "@/components/ui/button";
import { t } from "@/lib/definitions/texts/texts";
import type { AgentChange } from "@/lib/participant/assistant/pane/turns";
import { useController } from "../controller-context";
import { CopySource } from "../copy-source";

const FIRST_LINES = 40;
const SIGNS: Record<string, { label: "agent.added" | "agent.removed"; colour: string } | undefined> = {
  "+": { label: "agent.added", colour: "bg-success-soft" },
  "-": { label: "agent.removed", colour: "bg-danger-soft" },
};

/** One of the agent's changes as a diff, with its buttons while it waits. */
export const ChangeCard = memo(function ChangeCard({ change }: { change: AgentChange }): ReactNode {
  const { id, path, base, changed, outcome } = change;
  const controller = useController();
  const [isWhole, setWhole] = useState(false);
  const { hunks } = structuredPatch("", "", base ?? "", changed, "", "", { context: 1 });
  const lines = hunks.flatMap((hunk, index) => [
    ...(index > 0 ? [" ⋯"] : []),
    ...hunk.lines.filter((line) => !line.startsWith("\\")),
  ]);
  const shown = isWhole ? lines : lines.slice(0, FIRST_LINES);
  const line = (hunks[0]?.oldStart ?? 1) + Number(lines[0]?.startsWith(" "));
  const place =
    base === null ? t("preview.newFile", { path }) : t("tests.place", { path, line: String(line) });
  return (
    <section
      aria-label={t("agent.change", { path })}
      className={clsx("overflow-hidden rounded-lg border text-xs", !outcome && "border-accent/50")}
    >
      <header className="flex min-h-7 items-center justify-between gap-2 border-b bg-sunken px-2">
        <button
          type="button"
          translate="no"
          disabled={!controller}
          className="min-h-6 truncate font-mono enabled:cursor-pointer enabled:hover:underline"
          onClick={() => controller?.workspace.editor.open(path)}
        >
          {place}
        </button>
        {outcome && (
          <span className={clsx("shrink-0", outcome === "conflict" ? "text-warning" : "text-muted")}>
            {t(`agent.outcome.${outcome}`)}
          </span>
        )}
      </header>
      <CopySource source="message" sourceId={id}>
        {() => (
          <pre
            translate="no"
            tabIndex={0}
            className="overflow-x-auto py-1 font-mono leading-relaxed -outline-offset-2"
          >
            <div className="min-w-fit">
              {shown.map((line, index) => {
                const sign = SIGNS[line.charAt(0)];
                return (
                  <div key={index} className={clsx("relative px-2", sign?.colour)}>
                    {sign && <span className="sr-only select-none">{t(sign.label)}</span>}
                    <span aria-hidden className="select-none pr-1.5 text-muted">
                      {line.charAt(0)}
                    </span>
                    {line.slice(1)}
                  </div>
                );
              })}
            </div>
          </pre>
        )}
      </CopySource>
      {shown.length < lines.length && (
        <Button size="sm" variant="ghost" onClick={() => setWhole(true)}>
          {t("agent.moreLines", { count: lines.length - shown.length })}
        </Button>
      )}
      {outcome === "conflict" && (
        <p className="border-t bg-warning-soft px-2 py-1 text-warning">{t("agent.conflict")}</p>
      )}
      {!outcome && controller && (
        <div className="flex gap-1.5 border-t p-1.5">
          <Button size="sm" variant="primary" onClick={firstClick(() => controller.actions.agent.accept(id))}>
            {t("agent.accept")}
          </Button>
          <Button size="sm" onClick={firstClick(() => controller.actions.agent.reject(id))}>
            {t("agent.reject")}
          </Button>
        </div>
      )}
    </section>
  );
});
