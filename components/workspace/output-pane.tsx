import { type ReactNode, type SubmitEvent, useLayoutEffect } from "react";
import { useStickToBottom } from "use-stick-to-bottom";
import { useStore } from "zustand";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { t } from "@/lib/definitions/texts/texts";
import type { Runs } from "@/lib/participant/workspace/browser/runs";
import { type GoTo, OutputText } from "./output-text";
import { TestResults, testsSummary } from "./test-results";

interface OutputPaneProps {
  runs: Runs;
  /** What to say before the first run. */
  firstHint: string;
  goTo?: GoTo;
}

export function OutputPane({ runs, firstHint, goTo }: OutputPaneProps): ReactNode {
  const { running, loading, output, result, giveInput, highlight } = useStore(runs.state);
  const { scrollRef, contentRef, scrollToBottom, stopScroll } = useStickToBottom({
    initial: "instant",
    resize: "instant",
  });
  const status = giveInput ? "waiting" : loading ? "loading" : running ? "running" : result?.outcome;
  const hint = result ? t("output.empty") : firstHint;
  const tests = result?.tests;
  // Output is read from its end, and test results from their start.
  useLayoutEffect(() => {
    if (running) scrollToBottom("instant");
    if (!tests) return;
    stopScroll();
    scrollRef.current?.scrollTo({ top: 0 });
  }, [running, tests, scrollRef, scrollToBottom, stopScroll]);

  return (
    <section aria-label={t("pane.output")} className="flex h-full flex-col">
      <div className="flex h-8 shrink-0 items-center justify-between px-3 text-xs">
        <h2 className="font-medium">{t("pane.output")}</h2>
        <span role="status" className="text-muted">
          <span key={status}>
            {tests && status !== "time_limit" ? testsSummary(tests) : status && t(`output.${status}`)}
          </span>
        </span>
      </div>
      <div ref={scrollRef} tabIndex={0} className="min-h-0 flex-1 overflow-y-auto -outline-offset-2">
        <div ref={contentRef} className="space-y-1 px-3 pb-2">
          {tests && <TestResults tests={tests} goTo={goTo} />}
          <OutputText output={output} highlight={highlight} goTo={goTo} />
          {output.length === 0 && !running && !tests && <p className="text-muted text-xs">{hint}</p>}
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
