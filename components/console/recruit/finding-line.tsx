import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Verdict } from "@/lib/research/console/going-live/live-checks";

const ICONS = {
  passed: <CircleCheck role="img" aria-label="Passed" className="text-success" />,
  warning: <TriangleAlert role="img" aria-label="Warning" className="text-warning" />,
  failed: <CircleX role="img" aria-label="Failed" className="text-danger" />,
};

export function FindingLine({ verdict, children }: { verdict: Verdict; children: ReactNode }): ReactNode {
  return (
    <li className="flex gap-2.5 px-3 py-2.5 text-[13px] [&>svg]:mt-0.5 [&>svg]:size-4 [&>svg]:shrink-0">
      {ICONS[verdict]}
      {children}
    </li>
  );
}
