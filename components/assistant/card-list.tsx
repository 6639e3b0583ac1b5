"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { memo, type ReactNode, useRef } from "react";
import { Badge } from "@/components/ui/badge";
import { t } from "@/lib/definitions/texts/texts";
import { holdsWriting } from "@/lib/participant/assistant/controller/parts";
import type { Card, Rows } from "@/lib/participant/assistant/pane/cards";
import { CardActions } from "./card-actions";
import { useAssistantState, useController } from "./controller-context";
import { SuggestionBody } from "./suggestion-body";
import { SuggestionHeading } from "./suggestion-heading";
import "./assistant.css";

/** An empty place, or a closed card with a title of one or two lines, with the gap below it. */
export const ROW_PIXELS = 56;

function SuggestionCard({ card, onLeave }: { card: Card; onLeave(): void }): ReactNode {
  const controller = useController();
  const actions = controller?.actions;
  const { suggestion, open, touched } = card;
  const hidden = useAssistantState((state) => {
    const { preview } = state.pane;
    if (preview?.ready && preview.sourceId === suggestion.id) return t("card.previewReady");
    return holdsWriting(state, suggestion.id) ? t("card.unfinished") : null;
  });
  return (
    <li
      data-card=""
      data-open={open ? "" : undefined}
      data-untouched={touched ? undefined : ""}
      className={clsx(
        "card-arrival rounded-lg border",
        open && "border-accent/50 bg-surface shadow-sm",
        !open && (touched ? "bg-surface" : "border-accent/25 bg-accent-soft"),
      )}
      onPointerEnter={() => actions?.hold("pointer", suggestion.id)}
      onPointerLeave={() => actions?.hold("pointer", null)}
      onFocus={() => actions?.hold("focus", suggestion.id)}
      onBlur={() => actions?.hold("focus", null)}
    >
      <button
        type="button"
        aria-expanded={open}
        disabled={!actions}
        onClick={() => actions?.toggle(suggestion.id, !open)}
        className="group flex min-h-12 w-full items-center gap-2 rounded-lg px-3 py-1.5 text-left -outline-offset-1 enabled:cursor-pointer"
      >
        <span className="flex min-w-0 flex-1 items-start gap-2">
          <SuggestionHeading suggestion={suggestion} />
        </span>
        {!open && hidden && <Badge>{hidden}</Badge>}
        <ChevronDown
          className={clsx("size-3.5 shrink-0 text-muted group-hover:text-ink", open && "rotate-180")}
        />
      </button>
      {open && (
        <div className={clsx("px-3", !controller && "pb-3")}>
          <SuggestionBody suggestion={suggestion} />
        </div>
      )}
      {open && controller && (
        <CardActions controller={controller} suggestion={suggestion} onLeave={onLeave} />
      )}
    </li>
  );
}

/** Read-only outside a live workspace. */
export const CardList = memo(function CardList({ rows }: { rows: Rows }): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const keepFocus = (): void => list.current?.focus({ preventScroll: true });
  return (
    <ul ref={list} tabIndex={-1} className="space-y-1.5 outline-none">
      {rows.map((card, place) =>
        card ? (
          <SuggestionCard key={card.suggestion.id} card={card} onLeave={keepFocus} />
        ) : (
          <li key={place} aria-hidden className="h-12.5 rounded-lg border border-dashed" />
        ),
      )}
    </ul>
  );
});
