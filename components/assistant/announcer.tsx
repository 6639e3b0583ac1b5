"use client";

import type { ReactNode } from "react";
import { t, whyNoAnswer } from "@/lib/definitions/texts/texts";
import type { AssistantState } from "@/lib/participant/assistant/controller/parts";
import { useAssistantState } from "./controller-context";

function announcement(arrival: NonNullable<AssistantState["arrival"]>): string {
  if (arrival.type === "chat_replied")
    return arrival.outcome === "ok" ? t("chat.replied") : whyNoAnswer(arrival.outcome);
  if (arrival.type === "preview_ready") return t("preview.ready");
  if (arrival.type === "preview_shown") return t("preview.open");
  const count = arrival.suggestions.length;
  return t(count === 1 ? "suggestions.oneNew" : "suggestions.new", { count });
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
