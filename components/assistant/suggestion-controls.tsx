"use client";

import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { SuggestionSettings } from "@/lib/definitions/study/schema/suggestions";
import { t } from "@/lib/definitions/texts/texts";
import type { Actions } from "@/lib/participant/assistant/controller/actions";
import { useAssistantState } from "./controller-context";

const FREQUENCIES = ["less", "normal", "more"] as const;

interface SuggestionControlsProps {
  offered: SuggestionSettings["participantControl"];
  actions: Actions;
}

export function SuggestionControls({ offered, actions }: SuggestionControlsProps): ReactNode {
  const paused = useAssistantState(({ pane }) => pane.paused);
  const frequency = useAssistantState(({ pane }) => pane.frequency);
  if (!offered.pause && !offered.frequency) return null;
  return (
    <div className="flex shrink-0 items-center justify-between gap-2 px-3 pb-2">
      {offered.pause && (
        <Button size="sm" variant={paused ? "secondary" : "ghost"} onClick={() => actions.pause(!paused)}>
          {paused ? <Play /> : <Pause />}
          {paused ? t("suggestions.resume") : t("suggestions.pause")}
        </Button>
      )}
      {offered.frequency && (
        <div
          role="radiogroup"
          aria-label={t("frequency.label")}
          className="flex items-center gap-2 text-muted text-xs"
        >
          {t("frequency.label")}
          <span className="flex rounded-md bg-sunken p-0.5">
            {FREQUENCIES.map((value) => (
              <label
                key={value}
                className="relative rounded px-2 py-1 font-medium outline-accent has-checked:bg-surface has-checked:text-ink has-checked:shadow-sm has-focus-visible:outline-2"
              >
                <input
                  type="radio"
                  name="frequency"
                  className="absolute inset-0 size-full cursor-pointer opacity-0"
                  checked={frequency === value}
                  onChange={() => actions.setFrequency(value)}
                />
                {t(`frequency.${value}`)}
              </label>
            ))}
          </span>
        </div>
      )}
    </div>
  );
}
