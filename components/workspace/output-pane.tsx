import type { ReactNode, SubmitEvent } from "react";
import { useStickToBottom } from "use-stick-to-bottom";
import { useStore } from "zustand";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { t } from "@/lib/definitions/texts/texts";
import type { Runs } from "@/lib/participant/workspace/browser/runs";
import { OutputText } from "./output-text";

export function OutputPane({ runs }: { runs: Runs }): ReactNode {
  const { running, loading, output, result, giveInput, highlight } = useStore(runs.state);
  const { scrollRef, contentRef } = useStickToBottom({ initial: "instant", resize: "instant" });
  const status = giveInput ? "waiting" : loading ? "loading" : running ? "running" : result?.outcome;
  const hint = result ? t("output.empty") : t("output.hint");

  return (
    <section aria-label={t("pane.output")} className="flex h-full flex-col">
      <div className="flex h-8 shrink-0 items-center justify-between px-3 text-xs">
        <h2 className="font-medium">{t("pane.output")}</h2>
        <span role="status" className="text-muted">
          <span key={status}>{status && t(`output.${status}`)}</span>
        </span>
      </div>
      <div ref={scrollRef} tabIndex={0} className="min-h-0 flex-1 overflow-y-auto -outline-offset-2">
        <div ref={contentRef} className="space-y-1 px-3 pb-2">
          <OutputText output={output} highlight={highlight} />
          {output.length === 0 && !running && <p className="text-muted text-xs">{hint}</p>}
          {result?.truncated && <p className="text-warning text-xs">{t("output.truncated")}</p>}
        </div>
      </div>
      {giveInput && <InputLine onGive={giveInput} />}
    </section>
  );
}

/** A program may ask for input long after Run, when the participant is writing code or a message. */
function focusUnlessTyping(input: HTMLInputElement | null): void {
  if (!document.activeElement?.matches("textarea, input")) input?.focus();
}

function InputLine({ onGive }: { onGive(line: string | null): void }): ReactNode {
  function give(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    onGive(String(new FormData(event.currentTarget).get("line")));
  }
  return (
    <form onSubmit={give} className="flex gap-2 px-3 pb-2">
      <Input
        ref={focusUnlessTyping}
        name="line"
        aria-label={t("input.label")}
        placeholder={t("input.hint")}
        autoComplete="off"
        maxLength={10_000}
        className="font-mono"
      />
      <Button onClick={() => onGive(null)}>{t("input.end")}</Button>
    </form>
  );
}
