import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { t } from "@/lib/definitions/texts/texts";
import { Sheet } from "./sheet";

/** For a link with no id, in a browser where someone took part with one. */
export function WholeLink({ title, onContinue }: { title: string; onContinue(): void }): ReactNode {
  return (
    <Sheet title={title} heading={t("link.heading")}>
      <p>{t("link.missingId")}</p>
      <p>{t("link.someoneStarted")}</p>
      <Button size="lg" onClick={onContinue}>
        {t("link.continue")}
      </Button>
    </Sheet>
  );
}
