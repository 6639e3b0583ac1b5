import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

export const DEFAULT_DATA_FOLDER = "interject-data";
export const DEFAULT_PORT = 3000;

/** What the server leaves for the commands that talk to it. */
type Note = "admin-token" | "url";

export function readFromDataFolder(folder: string, note: Note): string | undefined {
  const file = path.join(folder, note);
  return (existsSync(file) && readFileSync(file, "utf8").trim()) || undefined;
}

export function writeToDataFolder(folder: string, note: Note, text: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(path.join(folder, note), `${text}\n`, { mode: 0o600 });
}
