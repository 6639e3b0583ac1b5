import type { ReactNode } from "react";
import { type ButtonLook, buttonClass } from "@/components/ui/button";
import { t } from "@/lib/definitions/texts/texts";

/** The way back to the recruiting service, if the study has one. */
export function ReturnLink({ url, variant = "primary" }: { url: string | null } & ButtonLook): ReactNode {
  if (!url) return null;
  return (
    <a href={url} className={buttonClass({ variant, size: "lg" })}>
      {t("page.return")}
    </a>
  );
}
