import { useEffect, useState } from "react";
import type { Session } from "@/lib/participant/workspace/browser/session";

/** Whether a diff covers the editor. Under one, a button would act on other code than the participant sees. */
export function useCovered(session: Session): boolean {
  const [covered, setCovered] = useState(false);
  useEffect(
    () =>
      session.log.subscribe(({ type }) => {
        if (type === "preview_shown" || type === "preview_closed") setCovered(type === "preview_shown");
      }),
    [session],
  );
  return covered;
}
