import type { Participant } from "@/lib/base/db/database";
import { cookieHeader, cookiesOf, sameSecret } from "@/lib/base/http/cookies";
import { minuteOf, tooManyRequests } from "@/lib/base/http/rate-limit";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { LIMITS } from "@/lib/base/shared/limits";
import { PARTICIPANT_HEADER } from "@/lib/participant/protocol/participant-api";

const COOKIE_SECONDS = 90 * 24 * 3600;
const TOKEN = /^([a-z0-9]+)\.[\w-]+$/;

export function tokenOf({ id, secret }: Participant): string {
  return `${id}.${secret}`;
}

/** A preview has a cookie of its own, so that it leaves the researcher's pilot run alone. */
function cookieName(studyId: string, preview: boolean): string {
  return `interject_${preview ? "preview" : "study"}_${studyId}`;
}

export function participantCookie(request: Request, participant: Participant): Record<string, string> {
  const name = cookieName(participant.studyId, participant.mode === "preview");
  return cookieHeader(request, { name, value: tokenOf(participant), maxAge: COOKIE_SECONDS });
}

export function clearParticipantCookie(
  request: Request,
  { studyId, mode }: Participant,
): Record<string, string> {
  return cookieHeader(request, { name: cookieName(studyId, mode === "preview"), value: "", maxAge: 0 });
}

export function tokenForStudy(headers: Headers, studyId: string, preview: boolean): string | undefined {
  return cookiesOf(headers)[cookieName(studyId, preview)];
}

export async function participantByToken(
  { db }: Services,
  token: string | undefined,
): Promise<Participant | null> {
  const id = TOKEN.exec(token ?? "")?.[1];
  const participant = id === undefined ? null : await db.participant.findUnique({ where: { id } });
  return participant && sameSecret(token ?? "", tokenOf(participant)) ? participant : null;
}

export type Credentials = Pick<Participant, "id" | "secret">;

function signedOut(): AppError {
  return new AppError("unauthenticated", "This browser is not signed in to the study.");
}

/** Who the request claims to be. Nothing is checked yet. */
export function credentialsOf(headers: Headers): Credentials {
  const wanted = headers.get(PARTICIPANT_HEADER);
  const token = Object.values(cookiesOf(headers)).find((value) => TOKEN.exec(value ?? "")?.[1] === wanted);
  const [id, secret] = token?.split(".") ?? [];
  if (id === undefined || secret === undefined) throw signedOut();
  return { id, secret };
}

/** The row that the statement checking a request's credentials found, if that request may go on. */
export function admitted<Row extends Pick<Participant, "requestCount" | "mode">>(row: Row | undefined): Row {
  if (!row) throw signedOut();
  // Bots pack an hour's requests into seconds, and only a researcher can make one.
  if (row.requestCount > LIMITS.requestsPerParticipantMinute && row.mode !== "bot") {
    throw tooManyRequests("requests");
  }
  return row;
}

/** One statement authorises, counts the request and notes the contact. Hashing hides how much of a secret matched. */
export async function requireParticipant({ db, now }: Services, headers: Headers): Promise<Participant> {
  const { id, secret } = credentialsOf(headers);
  const minute = minuteOf(now());
  const [participant] = await db.$queryRaw<Participant[]>`
    UPDATE "Participant"
    SET "requestCount" = CASE WHEN "requestMinute" = ${minute} THEN "requestCount" + 1 ELSE 1 END,
        "requestMinute" = ${minute}, "lastSeenAt" = ${new Date(now())}
    WHERE id = ${id} AND sha256(convert_to(secret, 'UTF8')) = sha256(convert_to(${secret}, 'UTF8'))
    RETURNING *`;
  return admitted(participant);
}
