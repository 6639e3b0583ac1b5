import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Mode } from "@/lib/definitions/study/vocabulary";

const MODE_NAMES = { preview: "Preview", pilot: "Pilot", bot: "Bot" };

export function ModeBadges({ mode, rehearsal = false }: { mode: Mode; rehearsal?: boolean }): ReactNode {
  return (
    <>
      {mode !== "live" && (
        <Badge title="This data is stored separately from the live data.">{MODE_NAMES[mode]}</Badge>
      )}
      {rehearsal && (
        <Badge tone="warning" title="No real model is connected. The assistant gives scripted answers.">
          Rehearsal model
        </Badge>
      )}
    </>
  );
}
