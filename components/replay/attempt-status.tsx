import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { humanise } from "@/lib/research/console/shared/wording";
import type { AttemptSummary } from "@/lib/research/replay/recording";

export function AttemptStatusBadge({ status }: Pick<AttemptSummary, "status">): ReactNode {
  const tone = status === "in_progress" ? "accent" : status === "submitted" ? "success" : "neutral";
  return <Badge tone={tone}>{humanise(status)}</Badge>;
}
