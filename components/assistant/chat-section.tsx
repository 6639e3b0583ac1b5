"use client";

import { RotateCw } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { useStickToBottom } from "use-stick-to-bottom";
import { Button } from "@/components/ui/button";
import type { AssistantSettings } from "@/lib/definitions/study/schema/condition";
import { t } from "@/lib/definitions/texts/texts";
import type { Actions } from "@/lib/participant/assistant/controller/actions";
import { type ChatEntry, messageToRetry, waitingChanges } from "@/lib/participant/assistant/pane/pane";
import { AgentBar } from "./agent/agent-bar";
import { ShowsSteps } from "./agent/turn-view";
import { Composer } from "./composer";
import { useAssistantState, useController } from "./controller-context";
import { MessageList, STREAMING } from "./message-list";
import { PaneHeader } from "./pane-header";

function emptyText({ enabled, seesCode }: AssistantSettings["chat"]): string {
  if (!enabled) return t("chat.acceptedHint");
  return seesCode ? t("chat.hintWithCode") : t("chat.hintWithoutCode");
}

export function ChatSection({
  chat,
  actions,
}: {
  chat: AssistantSettings["chat"];
  actions: Actions;
}): ReactNode {
  const messages = useAssistantState(({ pane }) => pane.messages);
  const awaited = useAssistantState(({ pane }) => pane.awaitedReply);
  const controller = useController();
  const agent = controller?.settings.agent;
  const showsSteps = agent?.show === "steps";
  // Until a step has ended, nobody knows whether its text is the agent's last message.
  const streamed = useAssistantState((state) => (agent && !showsSteps ? "" : state.streamed));
  const showsReply = !agent || streamed !== "";
  const shown = useMemo(
    (): readonly ChatEntry[] =>
      awaited && showsReply
        ? [...messages, { id: awaited, kind: "reply", text: streamed, outcome: STREAMING }]
        : messages,
    [messages, awaited, showsReply, streamed],
  );
  const canRetry = useAssistantState(({ pane }) => messageToRetry(pane) !== undefined);

  // Clearing would throw away what the agent has done.
  const holdsWork = useAssistantState(({ pane }) =>
    Boolean(agent && (pane.awaitedReply || waitingChanges(pane).length)),
  );

  // It follows a growing reply unless the participant has scrolled up, and always shows what they add.
  const { scrollRef, contentRef, scrollToBottom, state } = useStickToBottom({
    initial: "instant",
    resize: "instant",
  });
  const added = messages.findLast((message) => message.kind !== "reply")?.id;
  useEffect(() => {
    if (added) void scrollToBottom("instant");
  }, [added, scrollToBottom]);

  // The library watches the messages' size, but not the pane's, which shrinks when a card opens.
  useEffect(() => {
    const observer = new ResizeObserver(() => state.isAtBottom && void scrollToBottom("instant"));
    if (scrollRef.current) observer.observe(scrollRef.current);
    return () => observer.disconnect();
  }, [scrollRef, scrollToBottom, state]);

  const title = chat.enabled ? t("chat.heading") : t("chat.acceptedHeading");
  return (
    <section aria-label={title} className="flex min-h-0 flex-1 flex-col">
      <PaneHeader title={title}>
        <Button
          size="sm"
          variant="ghost"
          disabled={shown.length === 0 || holdsWork}
          onClick={actions.chat.clear}
        >
          {t("chat.clear")}
        </Button>
      </PaneHeader>
      <div
        ref={scrollRef}
        tabIndex={0}
        className="relative min-h-0 flex-1 overflow-y-auto contain-strict -outline-offset-2"
      >
        <div ref={contentRef} className="px-3 pt-1 pb-2">
          <ShowsSteps value={showsSteps}>
            <MessageList messages={shown} />
          </ShowsSteps>
          {canRetry && (
            <Button size="sm" className="mt-2" onClick={actions.chat.retry}>
              <RotateCw />
              {t("chat.retry")}
            </Button>
          )}
        </div>
        {shown.length === 0 && (
          <p className="absolute inset-0 flex items-center justify-center text-balance px-[10%] text-center text-muted text-xs">
            {agent && chat.enabled ? t("agent.hint") : emptyText(chat)}
          </p>
        )}
      </div>
      {agent && <AgentBar controller={controller} />}
      {chat.enabled && <Composer actions={actions} steers={agent !== undefined} />}
    </section>
  );
}
