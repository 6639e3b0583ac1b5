"use client";

import { createContext, useContext } from "react";
import { createStore, useStore } from "zustand";
import type { Controller } from "@/lib/participant/assistant/controller/controller";
import type { AssistantState } from "@/lib/participant/assistant/controller/parts";
import { emptyPane } from "@/lib/participant/assistant/pane/pane";

/** Null outside a live workspace, as in a replay, where cards and messages are only shown. */
export const ControllerContext = createContext<Controller | null>(null);

const AT_REST = createStore<AssistantState>(() => ({
  pane: emptyPane(""),
  policy: null,
  streamed: "",
  agentTool: null,
  drafts: {},
  citedMessage: null,
  arrival: null,
}));

export function useController(): Controller | null {
  return useContext(ControllerContext);
}

export function useAssistantState<Part>(select: (state: AssistantState) => Part): Part {
  return useStore(useController()?.store ?? AT_REST, select);
}
