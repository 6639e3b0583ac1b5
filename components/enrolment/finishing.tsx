import { type ReactNode, useEffect, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { t } from "@/lib/definitions/texts/texts";
import { keepTrying } from "@/lib/participant/workspace/browser/keep-trying";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { SessionSheet } from "./session-sheet";

export function Finishing({ session, stage }: { session: Session; stage: string }): ReactNode {
  const [delayed, setDelayed] = useState(false);
  useEffect(
    () =>
      keepTrying(() => session.advance(stage), {
        onFailure() {
          setDelayed(true);
          return true;
        },
      }),
    [session, stage],
  );

  return (
    <SessionSheet session={session} heading={t("finish.heading")}>
      <Spinner label={t("finish.saving")} />
      {delayed && <Notice tone="warning">{t("finish.delayed")}</Notice>}
    </SessionSheet>
  );
}
