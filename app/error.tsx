"use client";

import type { ReactNode } from "react";
import { Sheet } from "@/components/enrolment/sheet";
import { Button } from "@/components/ui/button";
import { t } from "@/lib/definitions/texts/texts";

export default function ErrorPage(): ReactNode {
  return (
    <Sheet heading={t("page.error")}>
      <p>{t("page.errorHelp")}</p>
      <Button variant="primary" size="lg" onClick={() => location.reload()}>
        {t("page.reload")}
      </Button>
    </Sheet>
  );
}
