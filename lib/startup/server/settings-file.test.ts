import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { loadSettingsFile } from "./settings-file";

const folder = mkdtempSync(path.join(tmpdir(), "settings-"));
const file = path.join(folder, ".env");
afterAll(() => rmSync(folder, { recursive: true }));

const TEXT = 'OPENAI_API_KEY=sk-1\r\n# Café\r\nINTERJECT_PROXIES="1"\r\nPORT=1\r\n';

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a byte-order mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16, as Windows PowerShell writes it", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["Latin-1", Buffer.from(TEXT, "latin1")],
])("a file in %s gives every setting, and the environment wins", (_, bytes) => {
  writeFileSync(file, bytes);
  const env = { PORT: "2" };
  loadSettingsFile(file, env);
  expect(env).toEqual({ OPENAI_API_KEY: "sk-1", INTERJECT_PROXIES: "1", PORT: "2" });
});

test("a folder or a missing file gives no settings", () => {
  const env = {};
  loadSettingsFile(folder, env);
  loadSettingsFile(path.join(folder, "absent"), env);
  expect(env).toEqual({});
});
