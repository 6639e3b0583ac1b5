import { useEffect, useState } from "react";
import { type GivenFiles, NOTHING_GIVEN } from "@/lib/participant/protocol/given-files";
import type { AttemptView } from "@/lib/participant/protocol/session-view";
import { keepTrying } from "@/lib/participant/workspace/browser/keep-trying";
import type { Session } from "@/lib/participant/workspace/browser/session";

/** A one-file task has nothing to wait for. */
export function useGivenFiles(
  session: Session,
  { id, project }: AttemptView,
): GivenFiles | "loading" | "retrying" {
  const isProject = project !== undefined;
  const [given, setGiven] = useState<ReturnType<typeof useGivenFiles>>(isProject ? "loading" : NOTHING_GIVEN);
  useEffect(() => {
    if (!isProject) return;
    return keepTrying(() => session.api.json<GivenFiles>(`/api/session/attempts/${id}/files`), {
      onDone: setGiven,
      onFailure() {
        setGiven("retrying");
        return true;
      },
    });
  }, [session, id, isProject]);
  return given;
}
