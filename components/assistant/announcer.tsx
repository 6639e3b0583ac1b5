"use client";

import type { ReactNode } from "react";
import { counted } from "@/lib/base/shared/counted";
import type { AssistantState } from "@/lib/participant/assistant/controller/parts";
import { useAssistantState } from "./controller-context";
import { setback } from "./wording";

function announcement(arrival: NonNullable<AssistantState["arrival"]>): string {
  if (arrival.type === "chat_replied")
    return arrival.outcome === "ok" ? "The assistant has replied." : setback(arrival.outcome);
  if (arrival.type === "preview_ready") return "The preview is ready. Press Show preview to see it.";
  if (arrival.type === "preview_shown") return "The preview is open in the editor.";
  return counted(arrival.suggestions.length, "new suggestion");
}

export function Announcer(): ReactNode {
  const arrival = useAssistantState((state) => state.arrival);
  return (
    <div aria-live="polite" className="sr-only">
      {/* A new element each time, or the same words twice running would be read once. */}
      {arrival && <p key={arrival.time}>{announcement(arrival)}</p>}
    </div>
  );
}
