"use client";

import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { type Controller, startAssistant } from "@/lib/assistant/browser/controller";
import type { Workspace } from "@/lib/workspace/browser/workspace";
import { Announcer } from "./announcer";
import { ChatSection } from "./chat-section";
import { ControllerContext, useAssistantState } from "./controller-context";
import { GoalField } from "./goal-field";
import { PolicyInspector } from "./policy-inspector";
import { PreviewOverlay } from "./preview-overlay";
import { SuggestionsSection } from "./suggestions-section";

export interface AssistantProps {
  workspace: Workspace;
  /** Covers the editor while it holds something. */
  previewSlot: HTMLElement | null;
}

function Pane({
  controller,
  previewSlot,
}: {
  controller: Controller;
  previewSlot: HTMLElement | null;
}): ReactNode {
  const { actions, workspace } = controller;
  const { chat, context, suggestions } = workspace.settings;
  const visible = suggestions?.shadow ? undefined : suggestions;
  const preview = useAssistantState(({ panel }) => panel.preview);
  return (
    <aside
      aria-label="Assistant"
      className="relative flex h-full min-h-0 flex-col overflow-y-auto bg-surface"
    >
      {context.goal && <GoalField actions={actions} />}
      <div className="flex min-h-72 flex-1 flex-col">
        {visible && <SuggestionsSection settings={visible} actions={actions} />}
        {(chat.enabled || visible) && <ChatSection chat={chat} actions={actions} />}
      </div>
      {workspace.session.mode === "preview" && <PolicyInspector controller={controller} />}
      <Announcer />
      {previewSlot &&
        typeof preview?.code === "string" &&
        createPortal(
          <PreviewOverlay
            key={preview.id}
            controller={controller}
            proposal={preview.edited ?? preview.code}
            source={{ source: preview.source, sourceId: preview.sourceId }}
          />,
          previewSlot,
        )}
    </aside>
  );
}

/** The assistant for one attempt. */
export function Assistant({ workspace, previewSlot }: AssistantProps): ReactNode {
  const [controller, setController] = useState<Controller | null>(null);
  useEffect(() => {
    const started = startAssistant(workspace);
    setController(started);
    return started.dispose;
  }, [workspace]);

  return (
    <ControllerContext value={controller}>
      {controller && <Pane controller={controller} previewSlot={previewSlot} />}
    </ControllerContext>
  );
}
