import { readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";

/** Adds a .env file's settings to those that the environment lacks. */
export function loadSettingsFile(file: string, env: Record<string, string | undefined>): void {
  // A Python virtual environment is often a folder with this name.
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const bytes = readFileSync(file);
  // Node's own loader takes a byte-order mark for part of the first name. Windows PowerShell's > writes UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  for (const [name, value] of Object.entries(parseEnv(text))) env[name] ??= value;
}
