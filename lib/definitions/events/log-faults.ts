import { counted } from "@/lib/base/shared/counted";
import { groupBy } from "@/lib/base/shared/group-by";

/** What can be wrong in a participant's log, as the words that follow a number of events. */
const KINDS = {
  time: "with an impossible time, replaced by the time of arrival",
  nested: "nested too deeply, cut short",
  unreadable: "not readable, left out of the tables",
  oversized: "too large to deliver",
  overflow: "left out because the log is too large to export (a backup has all of it)",
  unusable: "left out of the tables because the log could not be processed",
} as const;

/** What is wrong with one or more events of an attempt. */
export interface LogFault {
  kind: keyof typeof KINDS;
  attempt: string | null;
  events: number;
}

/** Whether a whole stretch of the log is left out, which may belong to any attempt. */
export function cutsLog({ kind }: LogFault): boolean {
  return kind === "overflow" || kind === "unusable";
}

/** Null for a log with no faults. */
export function describeFaults(faults: readonly LogFault[]): string | null {
  const parts = [...groupBy(faults, ({ kind }) => kind)].map(([kind, some]) => {
    const events = some.reduce((sum, fault) => sum + fault.events, 0);
    return `${counted(events, "event")} ${KINDS[kind]}`;
  });
  return parts.join("; ") || null;
}

/** The start of a warning that names the participants whose logs have faults. */
export function damagedLogs(participants: readonly string[]): string {
  return participants.length === 1
    ? `The log of participant ${participants[0]} is damaged`
    : `The logs of participants ${participants.join(", ")} are damaged`;
}
