import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { drawStudy } from "../fixtures/draw-study";
import { ANSWERS_HEADER, ATTEMPTS_HEADER, attemptsCsv } from "../fixtures/tables";
import { buildReport } from "../measures/report";
import { MAX_TABLE_BYTES, readExport } from "./read-export";

const root = mkdtempSync(join(tmpdir(), "interject-analysis-"));
afterAll(() => rmSync(root, { recursive: true }));

async function analyse(files) {
  const folder = mkdtempSync(join(root, "export-"));
  for (const [name, text] of Object.entries({ answers: ANSWERS_HEADER, ...files })) {
    writeFileSync(join(folder, `${name}.csv`), text);
  }
  return buildReport(await readExport(folder));
}

const cellsOf = (text) => text.split("\n").map((line) => line.split(","));
const joined = (rows, separator = ",") => rows.map((cells) => cells.join(separator)).join("\n");
const SAVED_AGAIN = {
  semicolons: (text) => text.replaceAll(",", ";"),
  tabs: (text) => text.replaceAll(",", "\t"),
  "a byte-order mark and quotes": (text) => `\ufeff${text.replace(/[^,\n]+/g, '"$&"')}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "empty rows": (text) => `${text.replaceAll("\n", "\n,,\n\n")}\n,,\n`,
  "headers in other case": (text) => text.replace(/.*/, (line) => line.toUpperCase().replaceAll("_", " ")),
  "a title above the header": (text) => `Filtered in May\n\n${text}`,
  "columns and rows in another order": (text) => {
    const [header, ...rows] = cellsOf(text).map((cells) => cells.toReversed());
    return joined([header, ...rows.toReversed()]);
  },
  "pandas' index and decimals": (text) =>
    joined(cellsOf(text.replace(/(?<=,)\d+(?=,|$)/gm, "$&.0")).map((cells, row) => [row || "", ...cells])),
  "R's NA": (text) => text.replace(/(?<=,)(?=,|$)/gm, "NA"),
  "all that Excel does at once": (text) =>
    ["headers in other case", "empty rows", "semicolons", "CRLF"].reduce(
      (saved, change) => SAVED_AGAIN[change](saved),
      `\ufeff${text}`,
    ),
};

describe("tables saved again", async () => {
  const { attempts, answers } = drawStudy({ participants: 18, effects: { suggest: 10 } });
  const clean = await analyse({ attempts, answers });

  test.each(Object.keys(SAVED_AGAIN))("with %s give the same report", async (name) => {
    const save = SAVED_AGAIN[name];
    expect(clean.preference.tukey).toHaveLength(3);
    expect(await analyse({ attempts: save(attempts), answers: save(answers) })).toEqual(clean);
  });

  test.each(Object.keys(SAVED_AGAIN))("with %s are read beside the two", async (name) => {
    const completions = "attempt_id,outcome,chars_in_final_code\na1,accepted,3\na1,,0\na1,rejected,0";
    const report = await analyse({ attempts: attemptsCsv({}), completions: SAVED_AGAIN[name](completions) });
    expect(report.autocomplete.conditions).toMatchObject([{ accepted: { count: 1, n: 3 }, rejected: 1 }]);
  });

  test("without a participant's attempts leave that participant out everywhere", async () => {
    const without = (text) => text.replace(/\np3,.*/g, "");
    const filtered = await analyse({ attempts: without(attempts), answers });
    const both = await analyse({ attempts: without(attempts), answers: without(answers) });
    expect(filtered.preference).toEqual(both.preference);
    expect(filtered.data.leftOut).toEqual([{ reason: "with no row in attempts.csv", count: 1 }]);
  });
});

test.each([
  ["p1,a,c,1,t,submitted,many,4", /row 3: tests_passed is "many", which is not a number/],
  ["p1,a,c,1,t,submitted,-1,4", /row 3: tests_passed is "-1"/],
  ["p1,a,c,1,t,submitted,1.5,4", /row 3: tests_passed.*not a whole number/],
  ["p1,a,c,1,t,submitted,1,1.000", /row 3: tests_total.*read in two ways/],
  ["p1,a,c,1,t,submitted,5,4", /row 3: tests_passed \(5\) is more than/],
  ["p1,a,c,1,t,done,1,4", /row 3: status is "done". Write one of/],
  ["p1,a,,1,t,submitted,1,4", /row 3: condition is empty/],
  ["p0,a,c,1,t,submitted,1,4", /row 3: it has the participant, period and task of row 2/],
  ["p0,b,c,2,t,submitted,1,4", /row 3: p0 is in arm b here/],
])("the row %s is refused, with its number and the cause", async (row, message) => {
  const attempts = `${ATTEMPTS_HEADER}\np0,a,c,1,t,submitted,1,4\n${row}`;
  await expect(analyse({ attempts })).rejects.toThrow(message);
});

test("a missing table or column, and too much of anything, are named", async () => {
  await expect(analyse({})).rejects.toThrow("has no attempts.csv");
  await expect(analyse({ attempts: ATTEMPTS_HEADER.replace(",task", "") })).rejects.toThrow("Missing: task");
  await expect(analyse({ attempts: Buffer.alloc(MAX_TABLE_BYTES + 1) })).rejects.toThrow("the limit is");
  const conditions = Array.from({ length: 51 }, (_, index) => ({ condition: `c${index}` }));
  await expect(analyse({ attempts: attemptsCsv(...conditions) })).rejects.toThrow("51 conditions");
});

test.each([
  ["attempt_id,action\na1,silence\na1,shout", /decisions.csv: row 3: action is "shout"/],
  ['attempt_id,action,reasons\na1,silence,"cut sh', /decisions.csv: row 2: Quoted field unterminated/],
  ["attempt_id,act\na1,silence", /Missing: action/],
  ["", /Missing: attempt_id, action/],
])("a further table %j costs its own section alone", async (decisions, cause) => {
  const report = await analyse({
    attempts: attemptsCsv({ mode: "live" }),
    answers: `${ANSWERS_HEADER}\np1,age,30`,
    decisions,
  });
  expect(report.warnings).toEqual([expect.stringMatching(cause)]);
  expect(report.decisions.conditions).toEqual([]);
  expect(report.productivity.n).toBe(1);
});

test("two attempts cannot share an id, which would count its rows twice", async () => {
  await expect(analyse({ attempts: attemptsCsv({}, { attempt_id: "a1" }) })).rejects.toThrow(
    "row 3: it has the attempt_id of row 2",
  );
});
