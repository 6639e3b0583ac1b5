"use client";

import { memo, type ReactNode } from "react";
import { CardList } from "@/components/assistant/card-list";
import { MessageList, STREAMING } from "@/components/assistant/message-list";
import { PaneHeader } from "@/components/assistant/pane-header";
import { Badge } from "@/components/ui/badge";
import { whyNoAnswer } from "@/lib/definitions/texts/texts";
import type { ChatEntry, PaneState } from "@/lib/participant/assistant/pane/pane";
import { Scroller } from "./scroller";

function Suggestions({ rows, paused, frequency, awaitedBatch, emptyBatch }: PaneState): ReactNode {
  const waiting = awaitedBatch?.trigger === "request";
  return (
    <div className="flex max-h-[62%] min-h-32 shrink-0 flex-col border-b">
      <PaneHeader title="Suggestions">
        {waiting && <Badge>Asked for</Badge>}
        {frequency !== "normal" && <Badge>{frequency === "less" ? "Fewer" : "More"}</Badge>}
        {paused && <Badge tone="warning">Paused</Badge>}
      </PaneHeader>
      <section tabIndex={0} aria-label="Suggestions" className="overflow-y-auto px-3 pb-3 -outline-offset-2">
        <CardList rows={rows} />
        {(emptyBatch || rows.length === 0) && (
          <p className="mt-1 text-muted text-xs">{emptyBatch ? whyNoAnswer(emptyBatch) : "No cards."}</p>
        )}
      </section>
    </div>
  );
}

export const AssistantPane = memo(function AssistantPane({
  pane,
  hasSuggestions,
}: {
  pane: PaneState;
  hasSuggestions: boolean;
}): ReactNode {
  const { goal, awaitedReply, preview } = pane;
  const awaited: ChatEntry[] = awaitedReply
    ? [{ id: `awaited-${awaitedReply}`, kind: "reply", text: "", outcome: STREAMING }]
    : [];
  const messages = [...pane.messages, ...awaited];
  return (
    <div className="flex min-h-0 min-w-0 flex-col border-l">
      {goal && (
        <p className="line-clamp-3 break-words border-b px-3 py-2 text-xs">
          <span className="font-semibold">Their goal:</span> {goal}
        </p>
      )}
      {hasSuggestions && <Suggestions {...pane} />}
      <PaneHeader title="Chat">{preview?.ready && <Badge>Preview ready, not opened</Badge>}</PaneHeader>
      <Scroller label="Chat" className="px-3 pb-3">
        {messages.length > 0 ? (
          <MessageList messages={messages} />
        ) : (
          <p className="text-muted text-xs">No messages.</p>
        )}
      </Scroller>
    </div>
  );
});
