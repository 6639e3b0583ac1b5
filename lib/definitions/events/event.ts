import { z } from "zod";
import { agentEvents } from "./types/agent";
import { assistantEvents } from "./types/assistant";
import { momentEvents } from "./types/moments";
import { policyEvents } from "./types/policy";
import { serverEvents, unrecognisedEvent } from "./types/server";
import { workspaceEvents } from "./types/workspace";

/** The server's own events. Page loads count from 1. */
export const SERVER_STREAM = 0;

export const clientEventSchema = z.discriminatedUnion("type", [
  ...workspaceEvents,
  ...assistantEvents,
  ...policyEvents,
  ...agentEvents,
  ...momentEvents,
]);
export type ClientEvent = z.infer<typeof clientEventSchema>;
export type ServerEvent = z.infer<(typeof serverEvents)[number]>;

export const eventSchema = z.discriminatedUnion("type", [
  ...clientEventSchema.options,
  ...serverEvents,
  unrecognisedEvent,
]);
export type EventBody = z.infer<typeof eventSchema>;

/** An event at a moment, in milliseconds since 1970 on the server's clock. */
export type TimedEvent = EventBody & { time: number; attempt: string | null };

/** An event with its key, as the log holds it. */
export type LoggedEvent = TimedEvent & { stream: number; seq: number };

export type EventOf<Type extends EventBody["type"]> = Extract<TimedEvent, { type: Type }>;
