import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { t } from "@/lib/definitions/texts/texts";

export function TakenOver({ className }: { className?: string }): ReactNode {
  return (
    <Notice tone="warning" className={className}>
      <span className="flex items-center justify-between gap-4">
        {t("elsewhere.help")}
        <Button size="sm" onClick={() => location.reload()}>
          {t("elsewhere.continue")}
        </Button>
      </span>
    </Notice>
  );
}
