import { type ReactNode, useEffect, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { keepTrying } from "@/lib/participant/workspace/browser/keep-trying";
import type { Session } from "@/lib/participant/workspace/browser/session";
import { SessionSheet } from "./session-sheet";

export function Finishing({ session }: { session: Session }): ReactNode {
  const [delayed, setDelayed] = useState(false);
  useEffect(
    () =>
      keepTrying(() => session.advance("finish"), {
        onFailure() {
          setDelayed(true);
          return true;
        },
      }),
    [session],
  );

  return (
    <SessionSheet session={session} heading="Nearly done">
      <Spinner label="Storing the last of your work. Please keep this page open." />
      {delayed && (
        <Notice tone="warning">
          The server has not confirmed it yet. Check your connection; this page keeps trying. If you have to
          leave, open the same link in this browser later.
        </Notice>
      )}
    </SessionSheet>
  );
}
