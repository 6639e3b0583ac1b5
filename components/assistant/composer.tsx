"use client";

import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import { Button, firstClick } from "@/components/ui/button";
import { LIMITS } from "@/lib/base/shared/limits";
import { t } from "@/lib/definitions/texts/texts";
import { type Actions, canSendMessage } from "@/lib/participant/assistant/controller/actions";
import { useAssistantState } from "./controller-context";
import { sendsOnEnter } from "./sends-on-enter";

/** With `steers`, a message can be sent while the reply is under way. */
export function Composer({ actions, steers }: { actions: Actions; steers: boolean }): ReactNode {
  const text = useAssistantState(({ drafts }) => drafts.message ?? "");
  const box = useRef<HTMLTextAreaElement>(null);
  const underWay = useAssistantState(({ pane }) => pane.awaitedReply !== null);
  const waiting = underWay && !steers;
  const tooLong = text.length > LIMITS.messageCharacters;
  const ready = useAssistantState((state) => canSendMessage(state, steers));

  function press(): void {
    if (waiting) actions.chat.stop("cancelled");
    else actions.sendMessage();
    box.current?.focus();
  }

  function handleKey(event: KeyboardEvent): void {
    if (!sendsOnEnter(event.nativeEvent)) return;
    event.preventDefault();
    actions.sendMessage();
  }

  return (
    <div className="shrink-0 px-3 pt-1 pb-3">
      {tooLong && (
        <p role="alert" className="mb-1 text-danger text-xs">
          {t("chat.tooLong", { limit: LIMITS.messageCharacters })}
        </p>
      )}
      <div className="flex items-end gap-1 rounded-lg border border-line-strong bg-surface p-1 outline-accent -outline-offset-1 has-[textarea:focus]:outline-2">
        <textarea
          ref={box}
          rows={1}
          aria-label={t("chat.message")}
          placeholder={t(steers ? (underWay ? "agent.steer" : "agent.placeholder") : "chat.placeholder")}
          className="field-sizing-content max-h-[min(8rem,20vh)] min-h-7 min-w-0 flex-1 resize-none px-2 py-1 text-[13px] leading-5 outline-none placeholder:text-muted not-supports-[field-sizing:content]:h-16"
          value={text}
          onKeyDown={handleKey}
          onChange={(event) => actions.type("message", event.target.value)}
        />
        <Button
          size="sm"
          variant={waiting ? "secondary" : "primary"}
          className="w-7"
          aria-label={waiting ? t("chat.stop") : t("chat.send")}
          title={waiting ? t("chat.stop") : t("chat.sendHelp")}
          disabled={!waiting && !ready}
          onClick={firstClick(press)}
        >
          {waiting ? <Square className="scale-75 fill-current" /> : <ArrowUp />}
        </Button>
      </div>
    </div>
  );
}
