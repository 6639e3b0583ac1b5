"use client";

import clsx from "clsx";
import { Info } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { Markdown } from "@/components/ui/markdown";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { t, whyNoAnswer } from "@/lib/definitions/texts/texts";
import { canPreview, holdsCode, repairReply, settledParts } from "@/lib/participant/assistant/markdown";
import type { ChatEntry } from "@/lib/participant/assistant/pane/pane";
import { TurnView } from "./agent/turn-view";
import { useAssistantState, useController } from "./controller-context";
import { CopySource } from "./copy-source";
import { PreviewButton } from "./preview-button";
import { SentMessage } from "./sent-message";
import { SuggestionBody } from "./suggestion-body";
import { SuggestionHeading } from "./suggestion-heading";
import "./assistant.css";

const BUTTON_ROW = "mt-2 flex flex-wrap items-center gap-1.5";

/** A reply that is still streaming has this outcome. */
export const STREAMING = "streaming";

function Reply({ id, text, outcome }: ChatEntry & { kind: "reply" }): ReactNode {
  const offersPreview = useController()?.settings.preview;
  const markdown = repairReply(text);
  const streaming = outcome === STREAMING;
  return (
    <>
      <CopySource source="message" sourceId={id}>
        {(onCopy) => (
          <Markdown className="assistant-text" onCopy={onCopy}>
            {streaming ? settledParts(markdown) : markdown}
          </Markdown>
        )}
      </CopySource>
      {streaming && (
        <span
          role="img"
          aria-label={t("chat.writing")}
          className="my-2 block size-2 rounded-full bg-accent"
        />
      )}
      {!streaming && outcome !== "ok" && (
        <p className={clsx("flex gap-1.5 text-muted text-xs", text && "mt-2")}>
          <Info className="mt-px size-3.5 shrink-0" />
          {whyNoAnswer(outcome)}
        </p>
      )}
      {outcome === "ok" && offersPreview && holdsCode(markdown) && (
        <div className={BUTTON_ROW}>
          <PreviewButton source="message" sourceId={id} />
        </div>
      )}
    </>
  );
}

function AcceptedSuggestion({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const settings = useController()?.settings;
  return (
    <div className="border-accent/50 border-l-2 pl-3">
      <p className="mb-1 flex items-start gap-2">
        <SuggestionHeading suggestion={suggestion} />
      </p>
      <SuggestionBody suggestion={suggestion} />
      {settings && canPreview(suggestion, settings) && (
        <div className={BUTTON_ROW}>
          <PreviewButton source="suggestion" sourceId={suggestion.id} />
        </div>
      )}
    </div>
  );
}

const MessageItem = memo(function MessageItem({ message }: { message: ChatEntry }): ReactNode {
  const cited = useAssistantState(({ citedMessage }) => citedMessage === message.id);
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (cited) item.current?.scrollIntoView({ block: "nearest" });
  }, [cited]);
  return (
    <li
      ref={item}
      aria-current={cited || undefined}
      className={clsx("relative scroll-my-2 rounded-lg", cited && "bg-warning-soft ring-4 ring-warning-soft")}
    >
      <span className="sr-only select-none">
        {t(message.kind === "sent" ? "chat.you" : "chat.assistant")}{" "}
      </span>
      {message.kind === "sent" && <SentMessage text={message.text} />}
      {message.kind === "turn" && <TurnView turn={message.turn} />}
      {message.kind === "reply" && <Reply {...message} />}
      {message.kind === "suggestion" && <AcceptedSuggestion suggestion={message.suggestion} />}
    </li>
  );
});

/** Read-only outside a live workspace. */
export function MessageList({ messages }: { messages: readonly ChatEntry[] }): ReactNode {
  return (
    <ol aria-label={t("chat.messages")} className="space-y-4">
      {messages.map((message) => (
        <MessageItem key={message.id} message={message} />
      ))}
    </ol>
  );
}
