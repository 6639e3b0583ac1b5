"use client";

import { ArrowDown, Lightbulb, Sparkles } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Spinner } from "@/components/ui/spinner";
import type { SuggestionSettings } from "@/lib/definitions/study/schema/suggestions";
import { t, whyNoAnswer } from "@/lib/definitions/texts/texts";
import type { Actions } from "@/lib/participant/assistant/controller/actions";
import { clearableCards } from "@/lib/participant/assistant/controller/parts";
import { cardsIn, type Rows } from "@/lib/participant/assistant/pane/cards";
import { CardList, ROW_PIXELS } from "./card-list";
import { useAssistantState } from "./controller-context";
import { PaneHeader } from "./pane-header";
import { SteadyScroller } from "./steady-scroller";
import { SuggestionControls } from "./suggestion-controls";

const FEWEST_ROWS = 3;
const CARD_GAP_PIXELS = 6;

/** The last new card, while it lies below the visible part of the list. */
function useCardBelow(scroller: RefObject<HTMLElement | null>, rows: Rows): Element | null {
  const [below, setBelow] = useState<Element | null>(null);
  useEffect(() => {
    setBelow(null);
    if (cardsIn(rows).every((card) => card.touched)) return;
    const last = [...(scroller.current?.querySelectorAll("[data-untouched]") ?? [])].at(-1);
    const observer = new IntersectionObserver(
      (entries) => {
        const { target, intersectionRatio, boundingClientRect, rootBounds } = entries.at(-1) ?? {};
        const lower = (boundingClientRect?.bottom ?? 0) > (rootBounds?.bottom ?? Infinity);
        setBelow(target && lower && (intersectionRatio ?? 0) < 0.5 ? target : null);
      },
      { root: scroller.current, threshold: 0.5 },
    );
    if (last) observer.observe(last);
    return () => observer.disconnect();
  }, [scroller, rows]);
  return below;
}

/**
 * How far down the list reaches while a card is open; else 0. It is measured when the participant opens or
 * closes a card, and follows the open cards' size. So an arrival changes nothing.
 */
function useOpenHeight(scroller: RefObject<HTMLElement | null>, rows: Rows): number {
  const [height, setHeight] = useState(0);
  const open = cardsIn(rows)
    .flatMap((card) => (card.open ? card.suggestion.id : []))
    .join();
  useLayoutEffect(() => {
    const list = scroller.current?.querySelector("ul");
    if (open === "" || !list) return setHeight(0);
    const measure = (): void => setHeight(list.offsetTop + list.offsetHeight + CARD_GAP_PIXELS);
    measure();
    const observer = new ResizeObserver(measure);
    for (const card of list.querySelectorAll("[data-open]")) observer.observe(card);
    return () => observer.disconnect();
  }, [scroller, open]);
  return height;
}

function emptyText({ triggers, onRequest }: SuggestionSettings, paused: boolean): string {
  if (paused) return t("suggestions.paused");
  return triggers.length === 0 && onRequest ? t("suggestions.requestHint") : t("suggestions.hint");
}

export function SuggestionsSection({
  settings,
  actions,
}: {
  settings: SuggestionSettings;
  actions: Actions;
}): ReactNode {
  const rows = useAssistantState(({ pane }) => pane.rows);
  const asking = useAssistantState(({ pane }) => pane.awaitedBatch?.trigger === "request");
  const emptyBatch = useAssistantState(({ pane }) => pane.emptyBatch);
  const paused = useAssistantState(({ pane }) => pane.paused);
  const scroller = useRef<HTMLDivElement>(null);
  const below = useCardBelow(scroller, rows);
  const openHeight = useOpenHeight(scroller, rows);
  const canClear = useAssistantState((state) => clearableCards(state).length > 0);

  // Room for a batch is kept ready, so the height changes only when the participant handles a card.
  const cards = cardsIn(rows);
  const batchSize = settings.policy === "timer" ? settings.count : 1;
  const room = Math.max(FEWEST_ROWS, batchSize + cards.filter((card) => card.touched).length) * ROW_PIXELS;
  const height = openHeight > 0 ? Math.max(openHeight, FEWEST_ROWS * ROW_PIXELS) : room;

  return (
    <section
      aria-label={t("suggestions.heading")}
      className="flex max-h-[clamp(50%,100%-15rem,68%)] shrink-0 flex-col border-b"
    >
      <PaneHeader title={t("suggestions.heading")}>
        <Button size="sm" variant="ghost" disabled={!canClear} onClick={actions.clearAll}>
          {t("suggestions.clear")}
        </Button>
        {settings.onRequest && (
          <Button size="sm" title={t("suggestions.shortcut")} aria-busy={asking} onClick={actions.suggest}>
            {asking ? <Spinner /> : <Sparkles className="text-accent" />}
            {t("suggestions.suggest")}
          </Button>
        )}
      </PaneHeader>
      <div className="@container relative min-h-0" style={{ height }}>
        <SteadyScroller rows={rows} scroller={scroller}>
          <CardList rows={rows} />
        </SteadyScroller>
        {rows.length === 0 && (
          <p className="absolute inset-x-3 top-0 bottom-1.5 flex flex-col items-center justify-center gap-1.5 rounded-lg border border-dashed px-6 text-center text-muted text-xs">
            <Lightbulb className="size-4" />
            {emptyText(settings, paused)}
          </p>
        )}
      </div>
      <div className="flex h-7 shrink-0 items-center gap-2 pr-2 pl-3">
        <p role="status" className="line-clamp-2 flex-1 text-muted text-xs leading-3.5">
          {emptyBatch && whyNoAnswer(emptyBatch)}
        </p>
        {below && (
          <Button size="sm" variant="ghost" onClick={() => below.scrollIntoView({ block: "nearest" })}>
            <ArrowDown className="text-accent" />
            {t("suggestions.more")}
          </Button>
        )}
      </div>
      <SuggestionControls offered={settings.participantControl} actions={actions} />
    </section>
  );
}
