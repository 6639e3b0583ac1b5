"use client";

import { Undo2 } from "lucide-react";
import { createContext, memo, type ReactNode, useContext } from "react";
import { Button, firstClick } from "@/components/ui/button";
import { Markdown } from "@/components/ui/markdown";
import { t } from "@/lib/definitions/texts/texts";
import { changesIn, type Turn, type TurnItem } from "@/lib/participant/assistant/pane/turns";
import { useAssistantState, useController } from "../controller-context";
import { CopySource } from "../copy-source";
import { SentMessage } from "../sent-message";
import { ChangeCard } from "./change-card";
import { StepRow } from "./step-row";

/** Whether the condition shows every step. The replay sets it too, so that it shows what the participant saw. */
export const ShowsSteps = createContext(true);

const Said = memo(function Said({ turn, text }: { turn: string; text: string }): ReactNode {
  return (
    <CopySource source="message" sourceId={turn}>
      {(onCopy) => (
        <Markdown className="assistant-text" onCopy={onCopy}>
          {text}
        </Markdown>
      )}
    </CopySource>
  );
});

export function TurnView({ turn }: { turn: Turn }): ReactNode {
  const actions = useController()?.actions;
  const isRunning = useAssistantState(({ pane }) => pane.awaitedReply === turn.id);
  const showsSteps = useContext(ShowsSteps);
  const mayUndo =
    actions &&
    !isRunning &&
    turn.keptAtUndo === null &&
    changesIn(turn).some(({ outcome }) => outcome === "accepted");

  function render(item: TurnItem, index: number): ReactNode {
    switch (item.kind) {
      case "said":
        return showsSteps && <Said key={index} turn={turn.id} text={item.text} />;
      case "step": {
        // An edit that became a change already has that card.
        const hasCard = item.tool === "edit" && turn.items[index - 1]?.kind === "change";
        return !hasCard && (showsSteps || item.outcome === "conflict") && <StepRow key={index} step={item} />;
      }
      case "steered":
        return <SentMessage key={index} text={item.text} />;
      case "change":
        return <ChangeCard key={index} change={item} />;
      case "plan":
        return (
          <section key={index} aria-label={t("agent.plan")} className="space-y-1.5 rounded-lg border p-2">
            <h3 className="flex justify-between font-medium text-xs">
              {t("agent.plan")}
              {item.approved && <span className="font-normal text-muted">{t("agent.approved")}</span>}
            </h3>
            <Said turn={turn.id} text={item.text} />
            {isRunning && !item.approved && index === turn.items.length - 1 && (
              <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
                <Button size="sm" variant="primary" onClick={actions?.approvePlan}>
                  {t("agent.approve")}
                </Button>
                {t("agent.planHelp")}
              </p>
            )}
          </section>
        );
    }
  }

  return (
    <div className="space-y-1.5">
      {turn.items.map(render)}
      {mayUndo && (
        <Button size="sm" variant="ghost" onClick={firstClick(() => actions.agent.undo(turn.id))}>
          <Undo2 />
          {t("agent.undo")}
        </Button>
      )}
      {Boolean(turn.keptAtUndo) && (
        <p role="status" className="text-warning text-xs">
          {t("agent.undoKept")}
        </p>
      )}
    </div>
  );
}
