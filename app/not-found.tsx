import type { ReactNode } from "react";
import { Sheet } from "@/components/enrolment/sheet";
import { t } from "@/lib/definitions/texts/texts";

export default function NotFound(): ReactNode {
  return (
    <Sheet heading={t("page.notFound")}>
      <p>{t("page.notFoundHelp")}</p>
    </Sheet>
  );
}
