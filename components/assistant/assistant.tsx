"use client";

import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { t } from "@/lib/definitions/texts/texts";
import { assistantApi } from "@/lib/participant/assistant/assistant-api";
import { outlastUnload } from "@/lib/participant/assistant/browser/outlast-unload";
import { withTimeLimit } from "@/lib/participant/assistant/browser/time-limit";
import { type Controller, startAssistant } from "@/lib/participant/assistant/controller/controller";
import type { PageWorkspace } from "@/lib/participant/workspace/browser/open-workspace";
import { Announcer } from "./announcer";
import { ChatSection } from "./chat-section";
import { ControllerContext, useAssistantState } from "./controller-context";
import { GoalField } from "./goal-field";
import { PolicyInspector } from "./policy-inspector";
import { PreviewOverlay } from "./preview-overlay";
import { SuggestionsSection } from "./suggestions-section";

export interface AssistantProps {
  workspace: PageWorkspace;
  /** Covers the editor while it holds something. */
  previewSlot: HTMLElement | null;
}

function Pane({
  controller,
  workspace,
  previewSlot,
}: AssistantProps & { controller: Controller }): ReactNode {
  const { actions } = controller;
  const { chat, context, suggestions } = workspace.settings;
  const visible = suggestions?.shadow ? undefined : suggestions;
  const preview = useAssistantState(({ pane }) => pane.preview);
  return (
    <aside
      aria-label={t("pane.assistant")}
      className="relative flex h-full min-h-0 flex-col overflow-y-auto bg-surface"
    >
      {context.goal && <GoalField actions={actions} />}
      <div className="flex min-h-72 flex-1 flex-col">
        {visible && <SuggestionsSection settings={visible} actions={actions} />}
        {(chat.enabled || visible) && <ChatSection chat={chat} actions={actions} />}
      </div>
      {workspace.session.state.getState().view.mode === "preview" && (
        <PolicyInspector controller={controller} />
      )}
      <Announcer />
      {previewSlot &&
        preview &&
        preview.code !== null &&
        createPortal(
          <PreviewOverlay
            key={preview.id}
            controller={controller}
            editor={workspace.editor}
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
    const { suggestions, timeoutSeconds } = workspace.settings;
    const { instance, monaco } = workspace.editor;
    const api = outlastUnload(assistantApi(withTimeLimit(workspace.session.api, timeoutSeconds)));
    const started = startAssistant(workspace, workspace.settings, api);
    const keybindings = [monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter];
    const shortcut =
      suggestions?.onRequest && !suggestions.shadow
        ? instance.addAction({
            id: "suggest",
            label: t("suggestions.suggest"),
            keybindings,
            run: started.actions.suggest,
          })
        : null;
    setController(started);
    return () => {
      for (const part of [started, shortcut, api]) part?.dispose();
    };
  }, [workspace]);

  return (
    <ControllerContext value={controller}>
      {controller && <Pane controller={controller} workspace={workspace} previewSlot={previewSlot} />}
    </ControllerContext>
  );
}
