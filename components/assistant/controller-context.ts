"use client";

import { createContext, useContext } from "react";
import { createStore, useStore } from "zustand";
import type { AssistantState } from "@/lib/assistant/browser/context";
import type { Controller } from "@/lib/assistant/browser/controller";
import { emptyPanel } from "@/lib/assistant/panel";

/** Null outside a live workspace, as in a replay, where cards and messages are only shown. */
export const ControllerContext = createContext<Controller | null>(null);

const AT_REST = createStore<AssistantState>(() => ({
  panel: emptyPanel(""),
  policy: null,
  streamed: "",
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
