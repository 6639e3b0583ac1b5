import { counted } from "@/lib/base/shared/counted";

/** "idleSeconds" and "screened_out" become "Idle seconds" and "Screened out". */
export function humanise(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.-]/g, " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function compact(count: number): string {
  return count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

export function dateAndTime(time: number | string): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

export function ago(ms: number): string {
  return ms < 60_000 ? "Just now" : `${timeUnits(ms)[0]} ago`;
}

/** In its two largest units, as in "6 days 23 h". */
export function duration(ms: number): string {
  const [largest, next] = timeUnits(ms);
  return next && !next.startsWith("0") ? `${largest} ${next}` : `${largest}`;
}

/** From the largest unit that it has, down to minutes. */
function timeUnits(ms: number): string[] {
  const minutes = Math.floor(ms / 60_000);
  const units = [
    counted(Math.floor(minutes / 1440), "day"),
    `${Math.floor(minutes / 60) % 24} h`,
    `${minutes % 60} min`,
  ];
  return units.slice(minutes < 60 ? 2 : minutes < 1440 ? 1 : 0);
}

export function stageName(stage: string): string {
  const [kind = stage, period, position] = stage.split(":");
  if (position) return `${kind === "survey" ? "Survey after" : "Before"} task ${position}, period ${period}`;
  if (period && kind === "wait") return `Waiting for period ${period}`;
  if (period && kind === "finish") return `Saving before period ${period}`;
  if (period) return kind === "period" ? `Period ${period}` : `${humanise(kind)}, period ${period}`;
  return { survey: "Final survey", finish: "Finishing", full: "No place left" }[kind] ?? humanise(kind);
}

export function untilSession({ msToOpen, msToClose }: { msToOpen: number; msToClose: number }): string {
  return msToOpen > 0
    ? `opens in ${duration(msToOpen)}`
    : `open for another ${duration(Math.max(0, msToClose))}`;
}
