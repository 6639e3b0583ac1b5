import { z } from "zod";
import type { EventBody } from "@/lib/definitions/events/event";

/** What each line of events.jsonl holds beside the event's type and its own fields. */
export const eventEnvelopeSchema = z.object({
  participant: z.string().describe("The participant's pseudonym."),
  stream: z.int().describe("The page load, from 1. The server's own events are stream 0."),
  seq: z.int().describe("Its place in the stream. Participant, stream and seq are its key."),
  time: z.int().describe("When it happened, in milliseconds since 1970 on the server's clock."),
  clientTime: z.int().nullable().describe("The same by the browser's own clock."),
  receivedAt: z.int().describe("When the server stored it."),
  late: z.boolean().describe("It arrived after its attempt had closed."),
  attempt: z.string().nullable().describe("The attempt that it belongs to, if any."),
});

export type EventLine = z.infer<typeof eventEnvelopeSchema> & EventBody;
