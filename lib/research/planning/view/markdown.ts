/** A name from the study file, on one line and with no meaning in Markdown. */
export function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_<>|[\]#]/g, "\\$&");
}

/** The cells are Markdown already. */
export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function bullets(items: (string | false | undefined)[]): string {
  return items.flatMap((item) => (item ? `- ${item}` : [])).join("\n");
}
