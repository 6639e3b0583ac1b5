import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Sheet } from "./sheet";

/** For a link with no id, in a browser where someone took part with one. */
export function WholeLink({ title, onContinue }: { title: string; onContinue(): void }): ReactNode {
  return (
    <Sheet title={title} heading="Please use the whole link">
      <p>
        This link is missing the part that says who you are. Open the whole link that you were sent, or open
        the study from the site that recruited you.
      </p>
      <p>Someone has already started this study in this browser. Continue only if that was you.</p>
      <Button size="lg" onClick={onContinue}>
        That was me, continue
      </Button>
    </Sheet>
  );
}
