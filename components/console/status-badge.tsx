import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { ParticipantStatus, StudyStatus } from "@/lib/definitions/study/vocabulary";
import { humanise } from "@/lib/research/console/shared/wording";

const STATUS_TONES: Record<StudyStatus | ParticipantStatus, Tone> = {
  draft: "neutral",
  pilot: "accent",
  live: "success",
  closed: "neutral",
  active: "accent",
  completed: "success",
  screened_out: "neutral",
  dropped_out: "warning",
  withdrawn: "warning",
};

export function StatusBadge({ status }: { status: StudyStatus | ParticipantStatus }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{humanise(status)}</Badge>;
}
