interface Reminder {
  id: string;
  title: string;
  link: string;
  start: number;
  now: number;
}

/** An iCalendar file. We hold no addresses, so the participant's own calendar has to do the reminding. */
export function calendarEntry({ id, title, link, start, now }: Reminder): string {
  const stamp = (time: number): string => new Date(time).toISOString().replace(/[-:]|\.\d+/g, "");
  const text = (raw: string): string => raw.replace(/[\\;,]/g, "\\$&").replace(/\r?\n/g, "\\n");
  const lines = [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//Interject//EN",
    "BEGIN:VEVENT",
    `UID:${id}`,
    `DTSTAMP:${stamp(now)}`,
    `DTSTART:${stamp(start)}`,
    "DURATION:PT30M",
    `SUMMARY:${text(title)}`,
    `DESCRIPTION:${text(link)}`,
    "END:VEVENT",
    "END:VCALENDAR",
  ];
  // A line holds 75 bytes at most, and a character can take four.
  return lines.map((line) => `${line.match(/[ -~]{1,70}|.{1,17}/gu)?.join("\r\n ")}\r\n`).join("");
}
