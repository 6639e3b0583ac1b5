import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { expect } from "@playwright/test";
import Papa from "papaparse";
import type { EventLine } from "@/lib/research/export/event-line";
import type { App } from "./app";

/** A study's pilot data, as `interject export` writes it. */
export async function exportPilot(app: App, study: string) {
  const folder = path.join(app.folder, randomUUID());
  await app.cli("export", study, "--out", folder, "--include", "pilot");
  const read = (name: string) => readFile(path.join(folder, name), "utf8");
  const lines = (await read("events.jsonl")).split("\n").filter(Boolean);
  return {
    folder,
    events: lines.map((line) => JSON.parse(line) as EventLine),
    table: async (name: string) =>
      Papa.parse<Record<string, string>>(await read(`${name}.csv`), { header: true, skipEmptyLines: true })
        .data,
  };
}

/** The same, once each attempt that has closed is graded. */
export async function exportGraded(app: App, study: string) {
  let data = await exportPilot(app, study);
  await expect(async () => {
    const waiting = (await data.table("attempts")).filter((row) =>
      /queued|running/.test(row.grade_status ?? ""),
    );
    if (waiting.length > 0) data = await exportPilot(app, study);
    expect(waiting).toEqual([]);
  }).toPass({ timeout: 180_000 });
  return data;
}
