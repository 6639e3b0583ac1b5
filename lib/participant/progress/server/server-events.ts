import type { Transaction } from "@/lib/base/db/database";
import { SERVER_STREAM, type ServerEvent } from "@/lib/definitions/events/event";
import { readEvents } from "@/lib/participant/log/server/read-events";

export type TimedServerEvent = ServerEvent & { attempt?: string | null; time: number };

/** Whose events to read. A `Change` is one, and brings the events that it has not stored yet. */
export interface EventSource {
  tx: Transaction;
  participant: { id: string };
  logged?: readonly TimedServerEvent[];
}

export async function serverEventsOf<Type extends ServerEvent["type"]>(
  { tx, participant, logged = [] }: EventSource,
  types: Type[],
): Promise<Extract<TimedServerEvent, { type: Type }>[]> {
  const where = { participantId: participant.id, stream: SERVER_STREAM, type: { in: types } };
  const events: { type: string }[] = [...(await readEvents(tx, where)), ...logged];
  return events.filter((event): event is Extract<TimedServerEvent, { type: Type }> =>
    types.some((type) => type === event.type),
  );
}
