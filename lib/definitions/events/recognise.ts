import { z } from "zod";
import { clientEventSchema } from "./event";
import { cutDeepValues } from "./nesting";

const YEAR_10000 = 253_402_300_800_000;
const timeSchema = z.number().min(0).lt(YEAR_10000).transform(Math.floor);
const ATTEMPT_ID = /^(\w+)-\d{1,6}$/;

export interface RecognisedEvent {
  seq: number;
  type: string;
  attempt: string | null;
  /** Null if the page gave none that can be used. */
  time: number | null;
  clientTime: number | null;
  data: object;
}

/** Never refuses: what fits no known event, or names another's attempt, is kept as unrecognised. */
export function recognise(
  raw: { seq: number } & Record<string, unknown>,
  participant: string,
): RecognisedEvent {
  // Depth is counted as it would be stored.
  const wasCut = cutDeepValues({ raw });
  const { seq, type, attempt, time, clientTime, ...data } = raw;
  const isOwnAttempt = typeof attempt === "string" && ATTEMPT_ID.exec(attempt)?.[1] === participant;
  const stamped = timeSchema.safeParse(time).data;
  const envelope = {
    seq,
    attempt: isOwnAttempt ? attempt : null,
    time: stamped ?? null,
    clientTime: timeSchema.safeParse(clientTime).data ?? null,
  };
  const known = clientEventSchema.safeParse(raw);
  const isValid = known.success && !wasCut;
  return isValid && stamped !== undefined && (isOwnAttempt || attempt === undefined || attempt === null)
    ? { ...envelope, type: known.data.type, data }
    : { ...envelope, type: "unrecognised", data: { raw } };
}
