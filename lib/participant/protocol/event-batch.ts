import { z } from "zod";
import { LIMITS } from "@/lib/base/shared/limits";
import type { ClientEvent } from "@/lib/definitions/events/event";

const counter = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);

/** The body of POST /api/events. An event needs only its number to be stored: the rest is checked one by one. */
export const eventBatchSchema = z.object({
  stream: counter.min(1),
  events: z.array(z.looseObject({ seq: counter })).max(LIMITS.eventsPerRequest),
  waiting: counter.default(0).describe("Events that the browser still holds besides these."),
});
export type EventBatch = z.output<typeof eventBatchSchema>;

export type Stamp = { seq: number; time: number; clientTime: number; attempt?: string };
export type SentEvent = ClientEvent & Stamp;

/** Sent only after the batch is committed. */
export interface Receipt {
  serverTime: number;
  /** A page with an earlier stream has been taken over. */
  activeStream: number;
  /** Changes whenever the session view would, so that the page knows to fetch it again. */
  revision: number;
}
