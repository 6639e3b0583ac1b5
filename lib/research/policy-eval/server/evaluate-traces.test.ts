import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { afterAll, describe, expect, test } from "vitest";
import type { ClientEvent } from "@/lib/definitions/events/event";
import type { Evidence } from "@/lib/definitions/study/schema/suggestion";
import { card, runFinished } from "@/lib/participant/assistant/policy/page.fixture";
import { parseMainTable, readMainTable } from "../progsnap2-rows";
import { progSnap2Source } from "../progsnap2-traces";
import type { PolicyReport } from "../report";
import { reportText } from "../report-text";
import type { Trace } from "../trace";
import { evaluateTraces } from "./evaluate-traces";

const root = await mkdtemp(path.join(tmpdir(), "policy-eval-"));
afterAll(() => rm(root, { recursive: true }));

async function folderOf(files: Record<string, string>): Promise<string> {
  const folder = await mkdtemp(path.join(root, "traces-"));
  await mkdir(path.join(folder, "CodeStates"));
  for (const [name, text] of Object.entries(files)) await writeFile(path.join(folder, name), text);
  return folder;
}

const evaluated = async (files: Record<string, string>, options: { tune?: boolean; study?: string } = {}) =>
  evaluateTraces(await folderOf(files), { latencyMs: 3000, tune: false, ...options });
const row = (report: PolicyReport, name: string) => report.policies.find((policy) => policy.name === name);

describe("ProgSnap2", () => {
  const line = "total = price * count + tax";
  /** Each writes a line and runs it, three times over. A label sits on the second run. */
  const rows = ["ann", "bo", "cy"].flatMap((person) =>
    [0, 1, 2, 3].flatMap((round) =>
      ["File.Edit", "Run.Program"].map((type, step) => ({
        SubjectID: person,
        EventType: type,
        "X-CodeState": `${line}\n`.repeat(round) + line,
        "X-ElapsedTime": round * 100 + step * 2,
        "X-Intervene": round === 1 && step === 1 ? "Y" : "",
      })),
    ),
  );
  const table = Papa.unparse(rows);

  test("compares silence, chance, the paper's timers and the tuned policy", async () => {
    const report = await evaluated({ "MainTable.csv": table }, { tune: true });
    expect(report.policies.map(({ name }) => name)).toEqual([
      "always-silent",
      "random",
      "suggest",
      "persistent",
      "situation-aware",
      "situation-aware (untuned)",
    ]);
    expect(row(report, "suggest")?.counts).toMatchObject({ hits: 3, misses: 0 });
    expect(row(report, "always-silent")).toMatchObject({
      interruptionsPerHour: 0,
      precision: null,
      recall: 0,
      f1: 0,
    });
    expect(row(report, "random")?.interruptionsPerHour).toBeCloseTo(
      row(report, "situation-aware")?.interruptionsPerHour ?? -1,
    );
    expect(row(report, "situation-aware")).toMatchObject({
      recall: 1,
      contextGrounding: null,
      learningLift: expect.any(Number),
    });
    expect(reportText(report)).toMatch(
      /situation-aware against suggest.*\n.*is met[\s\S]*simulated feedback/,
    );
  });

  test("a policy never reads the label columns", async () => {
    const relabelled = rows.map((cells, index) => ({
      ...cells,
      "X-Intervene": index % 3 ? "Y" : "D",
      "X-Why": "stuck",
    }));
    const unlabelled = rows.map(({ "X-Intervene": _label, ...cells }) => cells);
    const tables = [table, Papa.unparse(relabelled), Papa.unparse(unlabelled)];
    const given = tables.map((text) => {
      const source = progSnap2Source(readMainTable(parseMainTable(text, "t"), "t", null));
      return [...(source.traces() as Trace[])].map(({ work }) => work);
    });
    const conduct = await Promise.all(
      tables.map(async (text) =>
        (await evaluated({ "MainTable.csv": text })).policies.map((policy) => [
          policy.counts.interruptions,
          policy.overtakenShare,
        ]),
      ),
    );
    for (const other of [1, 2]) {
      expect(given[other]).toEqual(given[0]);
      expect(conduct[other]).toEqual(conduct[0]);
    }
  });

  test("anything that the person did ends a gap, and nothing that a tool did", async () => {
    const minutesWith = async (middle: string) => {
      const header = "SubjectID,EventType,EventInitiator,X-CodeState,X-ElapsedTime";
      const text = [header, "ann,File.Edit,,a,0", `ann,${middle},,1000`, "ann,File.Edit,,ab,2000"].join("\n");
      return Math.round((await evaluated({ "MainTable.csv": text })).hours * 60);
    };
    expect(await minutesWith("File.RequestHelp,")).toBe(10);
    expect(await minutesWith("Run.Test,ToolReaction")).toBe(5);
    expect(await minutesWith("Intervention,")).toBe(5);
  });

  test("a table as a spreadsheet saves it, in another order, gives the same report", async () => {
    const saved = rows
      .toReversed()
      .map((cells) => ({ ...cells, "X-ElapsedTime": `${cells["X-ElapsedTime"]},0` }));
    const text = `\ufeffWeek 3\r\n\r\n${Papa.unparse(saved, { delimiter: ";" }).replace("SubjectID", "subjectid")}\r\n;;;;\r\n`;
    expect(await evaluated({ "maintable.csv": text })).toEqual(await evaluated({ "MainTable.csv": table }));
  });

  test("seconds may have an exponent", async () => {
    const report = await evaluated({ "MainTable.csv": table.replaceAll(",302,", ",3.02E+02,") });
    expect(report.hours).toBe((3 * 302) / 3600);
  });

  test("one id in two spellings is pointed out", async () => {
    const { notes } = await evaluated({ "MainTable.csv": table.replace("ann", "Ann") });
    expect(notes).toContainEqual(expect.stringContaining('"Ann" and "ann" count as different people'));
  });

  const standard = {
    "MainTable.csv": [
      "SubjectID,EventType,CodeStateID,ServerTimestamp,ServerTimezone,ExecutionResult",
      "s,File.Open,1,2025-03-14T09:00:00,+0000,",
      "s,File.Edit,2,2025-03-14T10:00:01,+0100,",
      "s,Run.Program,2,2025-03-14T09:00:02,+0000,Error",
      "s,Run.Test,2,2025-03-14T09:00:02,+0000,Success",
      "s,File.Edit,1,2025-03-14T09:00:06,+0000,",
    ].join("\n"),
    "CodeStates/CodeStates.csv": "CodeStateID,Code\n1,\n2,print(x)",
  };

  test("reads a table of code states, time zones and run results, for another study's conditions", async () => {
    const report = await evaluated(standard, { study: "studies/insight-policy.yaml" });
    expect(report.hours).toBe(6 / 3600);
    expect(row(report, "timer")).toMatchObject({ interruptionsPerHour: 600, f1: null });
    expect(report.comparisons).toEqual([]);
  });

  test.each([
    [{ "notes.txt": "" }, /neither events.jsonl .* nor MainTable.csv/],
    [{ "MainTable.csv": "SubjectID,EventType,X-CodeState" }, /Missing: ServerTimestamp or/],
    [{ "MainTable.csv": table.split("\r\n")[0] ?? "" }, /no recorded work/],
    [{ "MainTable.csv": table.replace(",Y", ",maybe") }, /row 5: X-Intervene is "maybe"/],
    [{ "MainTable.csv": table.replace(",100,", ',"1,000",') }, /row 4: X-ElapsedTime is "1,000"/],
    [
      { ...standard, "MainTable.csv": standard["MainTable.csv"].replace(",Error", ",Crashed") },
      /row 4: ExecutionResult is "Crashed"/,
    ],
    [{ "MainTable.csv": standard["MainTable.csv"] }, /needs its code/],
    [{ ...standard, "CodeStates/CodeStates.csv": "CodeStateID,Code\n1,a" }, /row 3: CodeStateID is "2"/],
    [
      { ...standard, "MainTable.csv": standard["MainTable.csv"].replace("2025-03-14T", "03/04/2025 ") },
      /row 2: ServerTimestamp/,
    ],
  ])("names what is wrong: %#", async (files, message) => {
    await expect(evaluated(files)).rejects.toThrow(message);
  });

  test("refuses a study with nothing to replay", async () => {
    await expect(evaluated(standard, { study: "studies/autocomplete.yaml" })).rejects.toThrow(
      /no condition with suggestions/,
    );
  });
});

describe("an export", () => {
  const start = Date.UTC(2025, 2, 14);
  const code = "a = 1\nb = 2\nprint(c)\n";

  function exported(evidence: Evidence[]): Record<string, string> {
    const log: [number, ClientEvent][] = [
      [0, { type: "snapshot", code }],
      [
        1,
        {
          type: "edits",
          origin: "typed",
          steps: [
            [0, [0, 0, "a"]],
            [6000, [0, 1, ""]],
          ],
          checksum: 0,
        },
      ],
      [10, runFinished("error")],
      [10, { type: "batch_requested", batch: "b", trigger: "error", action: "draft" }],
      [12, { type: "batch_shown", batch: "b", suggestions: [card("s", { action: "draft", evidence })] }],
      [20, { type: "cursor_moved", offset: 0, length: 0 }],
    ];
    const lines = ["kept", "excluded"].flatMap((participant) =>
      log.map(([second, event], seq) => ({
        participant,
        stream: 1,
        seq,
        time: start + second * 1000,
        attempt: `${participant}-1`,
        ...event,
      })),
    );
    return {
      "events.jsonl": lines.map((event) => JSON.stringify(event)).join("\n"),
      "attempts.csv":
        "participant_id,attempt_id,condition,period,mode,excluded\nkept,kept-1,aware,1,bot,false\nexcluded,excluded-1,aware,1,bot,true",
      "labels.csv": `attempt_id,time,action,start_line,end_line\nkept-1,${new Date(start + 10_000).toISOString()},draft,2,3`,
    };
  }
  const cited = { source: "code", startLine: 3, endLine: 3, quote: "print(c)" } as const;

  test("replays keystrokes at their own times, and scores what was really shown beside them", async () => {
    const report = await evaluated(exported([cited]));
    expect(report).toMatchObject({ people: 1, hours: 20 / 3600, labels: { help: 1 } });
    // The second keystroke overtakes the idle request, and the error's batch is shown.
    expect(row(report, "suggest")).toMatchObject({
      overtakenShare: 0.5,
      f1: 1,
      idq: 0.75,
      contextGrounding: null,
    });
    expect(row(report, "aware (as recorded)")).toMatchObject({ f1: 1, idq: 1, contextGrounding: 2 / 3 });
    expect(report.notes).toContain("This is not all live data: it has bot participants.");
  });

  test("where the condition changes by task, each condition is credited with its own attempts", async () => {
    const files = exported([cited]);
    const attempts = files["attempts.csv"].replace("\nkept,", "\nkept,kept-0,solo,1,bot,false\nkept,");
    const report = await evaluated({ ...files, "attempts.csv": attempts });
    expect(row(report, "aware (as recorded)")).toMatchObject({ f1: 1 });
    expect(row(report, "solo (as recorded)")).toBeUndefined();
  });

  test("an insight with a false quote has no grounding", async () => {
    const report = await evaluated(exported([cited, { ...cited, startLine: 2, endLine: 2 }]));
    expect(row(report, "aware (as recorded)")?.contextGrounding).toBe(0);
  });

  test("a zip reads as its folder does", async () => {
    const files = exported([cited]);
    const zip = path.join(root, "export.zip");
    await writeFile(
      zip,
      zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))),
    );
    expect(await evaluateTraces(zip, { latencyMs: 3000, tune: false })).toEqual(await evaluated(files));
  });

  test.each([
    ["events.jsonl", /.{9}$/, "", /events.jsonl: line 12 is not JSON/],
    ["events.jsonl", '"code":', '"text":', /events.jsonl: line 1: code/],
    ["labels.csv", "draft", "shout", /labels.csv: row 2: action/],
    ["labels.csv", "kept-1", "other", /attempt "other"/],
  ])("names what is wrong in %s", async (file, from, to, message) => {
    const files = exported([cited]);
    await expect(evaluated({ ...files, [file]: files[file]?.replace(from, to) ?? "" })).rejects.toThrow(
      message,
    );
  });
});
