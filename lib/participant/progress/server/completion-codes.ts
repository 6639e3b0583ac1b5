import { createHash } from "node:crypto";
import type { Participant } from "@/lib/base/db/database";
import type { Study } from "@/lib/definitions/study/schema/study";
import { type Standing, sessionEnding, sessionsCompleted } from "../sessions";

/** A code for each session that they have completed. A personal code tells the recruiting service nothing about the pseudonym. */
export function completionCodesOf(
  study: Study,
  participant: Standing & Pick<Participant, "secret">,
): string[] {
  return Array.from({ length: sessionsCompleted(study, participant) }, (_, index) => {
    const source = `completed/${participant.secret}${index === 0 ? "" : `/${index + 1}`}`;
    const personal = createHash("sha256").update(source).digest("hex").slice(0, 8).toUpperCase();
    return sessionEnding(study, index + 1).completionCode ?? `C${personal}`;
  });
}
