import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { csvLines, restoreCell } from "./csv";

const read = (text) => Papa.parse(text, { delimiter: ",", newline: "\n" }).data[0];

test.each(["=1+1", "+1", "-x", "@SUM(A1)", "\t=1", "\r=1", "  =1", "\n=1", "＝1", "-5"])(
  "the text %j cannot run as a formula",
  (text) => {
    expect(read(csvLines([[text]]))).toEqual([`'${text}`]);
  },
);

test("numbers stay numbers, and a missing value is an empty cell", () => {
  expect(csvLines([[-5, 0.25, true, null, "a = b"]])).toBe("-5,0.25,true,,a = b\n");
});

test("U+0000, which stops R and pandas, is replaced", () => {
  expect(csvLines([["a\0b"]])).toBe("a\ufffdb\n");
});

test("any text stays in its own cell, starts no formula, and can be restored", () => {
  const text = fc.string({ unit: fc.constantFrom(...`=+-@'",;\t\r\n a🙂`) });
  fc.assert(
    fc.property(fc.array(text, { minLength: 2, maxLength: 5 }), (row) => {
      const cells = read(csvLines([row]));
      for (const cell of cells) expect(cell).not.toMatch(/^\s*[=+\-@]/);
      expect(cells.map(restoreCell)).toEqual(row);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
