"use client";

import { Square } from "lucide-react";
import type { ReactNode } from "react";
import { Button, firstClick } from "@/components/ui/button";
import { Spinner } from "@/components/ui/spinner";
import { t } from "@/lib/definitions/texts/texts";
import { agentPlace } from "@/lib/participant/assistant/controller/agent-notes";
import type { Controller } from "@/lib/participant/assistant/controller/controller";
import { turnsIn, waitingChanges } from "@/lib/participant/assistant/pane/pane";
import { useAssistantState } from "../controller-context";

/** Above the message box, so that what the agent is doing, what waits and Stop never scroll away. */
export function AgentBar({
  controller: { actions, settings, workspace },
}: {
  controller: Controller;
}): ReactNode {
  const pane = useAssistantState((state) => state.pane);
  const tool = useAssistantState((state) => state.agentTool);
  const waiting = waitingChanges(pane);
  const isRunning = pane.awaitedReply !== null;
  const last = turnsIn(pane).at(-1)?.items.at(-1);
  const hasPlan = last?.kind === "plan" && !last.approved;
  const isWorking = isRunning && !hasPlan && !(last?.kind === "change" && last.outcome === null);
  const place = settings.agent?.show === "cursor" ? agentPlace(pane) : undefined;
  const running = settings.agent?.show === "steps" && (tool === "run" || tool === "test");
  const decideAll = (decide: (change: string) => void) => (): void => {
    for (const { id } of waiting) decide(id);
  };

  return (
    <div
      className="flex min-h-8 shrink-0 flex-wrap items-center gap-1.5 border-t px-3 py-1 text-xs"
      hidden={!isRunning && waiting.length === 0}
    >
      <span role="status" className="flex min-w-0 flex-1 basis-28 items-center gap-1.5 text-muted">
        {isWorking && <Spinner />}
        {isWorking && place ? (
          <button
            type="button"
            className="cursor-pointer truncate underline underline-offset-2"
            onClick={() => workspace.editor.open(place.path)}
          >
            {t("agent.workingIn", place)}
          </button>
        ) : isWorking ? (
          t(running ? (tool === "run" ? "agent.running" : "agent.testing") : "agent.working")
        ) : waiting.length > 0 ? (
          t("agent.waiting", { count: waiting.length })
        ) : (
          t("agent.planWaits")
        )}
      </span>
      {waiting.length > 1 && (
        <>
          <Button size="sm" onClick={firstClick(decideAll(actions.agent.accept))}>
            {t("agent.acceptAll")}
          </Button>
          <Button size="sm" variant="ghost" onClick={firstClick(decideAll(actions.agent.reject))}>
            {t("agent.rejectAll")}
          </Button>
        </>
      )}
      {isRunning && (
        <Button size="sm" onClick={() => actions.chat.stop("cancelled")}>
          <Square className="scale-75 fill-current" />
          {t("agent.stop")}
        </Button>
      )}
    </div>
  );
}
