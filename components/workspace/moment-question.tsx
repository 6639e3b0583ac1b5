import { X } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { Button } from "@/components/ui/button";
import type { MomentQuestionSettings } from "@/lib/definitions/study/schema/moment-question";
import { t } from "@/lib/definitions/texts/texts";
import { type Asker, type MomentAnswer, startAsking } from "@/lib/participant/moment-question/start-asking";
import { openAttemptLog } from "@/lib/participant/workspace/browser/open-attempt-log";
import type { Session } from "@/lib/participant/workspace/browser/session";

interface MomentQuestionProps {
  session: Session;
  attempt: string;
  settings: MomentQuestionSettings;
  focusEditor(): void;
}

/** It lies over the output pane's heading, so that nothing moves and no code is covered. */
export function MomentQuestion({ session, attempt, settings, focusEditor }: MomentQuestionProps): ReactNode {
  // Each view from the server brings the same settings as a new object.
  const [first] = useState(settings);
  const [asker, setAsker] = useState<Asker | null>(null);
  useEffect(() => {
    const started = startAsking(openAttemptLog(session, attempt), first);
    setAsker(started);
    return started.dispose;
  }, [session, attempt, first]);
  return (
    <div aria-live="polite" className="pointer-events-none absolute inset-x-1.5 top-0.5 z-10 flex">
      {asker && (
        <Question asker={asker} text={first.text ?? t("moment.question")} focusEditor={focusEditor} />
      )}
    </div>
  );
}

const keepFocus = (event: MouseEvent): void => event.preventDefault();

function Question({
  asker,
  text,
  focusEditor,
}: {
  asker: Asker;
  text: string;
  focusEditor(): void;
}): ReactNode {
  const isOpen = useStore(asker.store, ({ open }) => open !== null);
  if (!isOpen) return null;
  const press = (answer: MomentAnswer) => (event: MouseEvent) => {
    // Someone who came by keyboard would lose their place when the button goes.
    if (document.activeElement === event.currentTarget) focusEditor();
    asker.answer(answer);
  };
  return (
    <fieldset
      aria-label={text}
      onMouseDown={keepFocus}
      className="pointer-events-auto flex min-w-0 items-center gap-1 rounded-lg border border-accent bg-surface py-px pr-px pl-3 shadow-sm"
    >
      <p className="mr-1.5 min-w-0 text-[13px] leading-tight">{text}</p>
      <Button size="sm" className="h-6! min-w-10" onClick={press("yes")}>
        {t("moment.yes")}
      </Button>
      <Button size="sm" className="h-6! min-w-10" onClick={press("no")}>
        {t("moment.no")}
      </Button>
      <Button
        size="sm"
        variant="ghost"
        className="h-6!"
        aria-label={t("moment.dismiss")}
        title={t("moment.dismiss")}
        onClick={press("dismissed")}
      >
        <X />
      </Button>
    </fieldset>
  );
}
