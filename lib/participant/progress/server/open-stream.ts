import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { SERVER_STREAM } from "@/lib/definitions/events/event";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { readEvents } from "@/lib/participant/log/server/read-events";
import type { OpenedStream } from "@/lib/participant/protocol/session-view";
import { stretchUpTo } from "@/lib/participant/protocol/stretch";
import { tokenOf } from "./participant-auth";
import { viewSession } from "./view-session";

/** A page load takes the study over from any earlier one. */
export async function openStream(services: Services, { id }: Participant): Promise<OpenedStream> {
  const { db } = services;
  const participant = await db.participant.update({
    where: { id },
    data: { stream: { increment: 1 }, lastActiveAt: new Date(services.now()) },
  });
  const view = await viewSession(services, participant);
  // A period that has ended counts too, since extra time can reopen it.
  const opened = await db.attempt.findMany({
    where: { participantId: id, openedAt: { not: null } },
    select: { id: true, period: true, condition: true },
    orderBy: [{ period: "asc" }, { position: "asc" }],
  });
  const last = opened.at(-1);
  const attempts = last ? stretchUpTo(opened, last) : [];
  const history = await readEvents(db, {
    participantId: id,
    stream: { not: SERVER_STREAM },
    attemptId: { in: attempts.map((attempt) => attempt.id) },
  });
  const { language, texts } = (await loadVersion(services, participant.studyId, participant.versionNumber))
    .study;
  return {
    stream: participant.stream,
    view,
    history,
    historyStretch: attempts[0]?.id ?? null,
    wording: { language, texts },
    resumeToken: tokenOf(participant),
  };
}
