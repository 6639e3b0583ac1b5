import type { z } from "zod";
import { type EventBody, eventSchema } from "./event";

/**
 * Turns an event that any release stored into today's form, whether it comes from the database or from events.jsonl.
 * A field that is newer than the event gets its default from the schema. An event that does not fit is left as it is.
 */
export function upgradeEvent<Stored extends { type: string }>(
  stored: Stored,
  schema: z.ZodType<object> = eventSchema,
): Stored & EventBody {
  return { ...stored, ...schema.safeParse(stored).data } as Stored & EventBody;
}
