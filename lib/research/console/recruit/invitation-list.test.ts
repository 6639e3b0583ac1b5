import fc from "fast-check";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { idColumnsOf, MAX_INVITATIONS, parseInvitationList } from "./invitation-list";

const read = (text) => parseInvitationList({ file: "list.csv", text });
const PEOPLE = ["ada@example.org", "zoë@example.org"];

it.each([
  ["a bare list", "ada@example.org\nzoë@example.org\n"],
  ["a bare list with gaps and spare separators", '\n ada@example.org ;;\n;;\n"zoë@example.org",\n'],
  ["commas", 'name,email\n"Lovelace, Ada",ada@example.org\nZoë,zoë@example.org'],
  ["semicolons", "Name;E-mail\nLovelace, Ada;ada@example.org\nZoë;zoë@example.org"],
  ["tabs", "NAME\tEmail Address\nAda\tada@example.org\nZoë\tzoë@example.org"],
  ["a mark and Windows line ends", "\ufeffemail\r\nada@example.org\r\nzoë@example.org\r\n"],
  ["a title and empty rows", "Spring cohort,\n,\nname,email\nAda,ada@example.org\n,\nZoë,zoë@example.org"],
  ["an accent typed as two characters", "email\nada@example.org\nzoe\u0308@example.org"],
  ["a repeat in another letter case", "email\nada@example.org\nzoë@example.org\nADA@example.org"],
])("reads %s", (_, text) => {
  expect(read(text).labels).toEqual(PEOPLE);
});

it.each([[["ada@example.org", "bo2@example.org"]], [["Ada Lovelace", "Bo Chen", "Guest 1"]]])(
  "takes the first line of %j for a person",
  (labels) => {
    expect(read(labels.join("\n")).labels).toEqual(labels);
  },
);

it("prefers an id to a name, and keeps its leading zeros", () => {
  expect(read("Name,Student ID\nAda,00123")).toMatchObject({
    labels: ["00123"],
    column: "student_id",
    repeats: 0,
  });
});

it.each(
  [
    ["", "lists nobody"],
    ["email\n", "lists nobody"],
    ["id,name\n1,Ada\n,Bo", "row 3 has no id"],
    [`id,${"x".repeat(2000)}\n${"1\n".repeat(15_000)}`, "too many columns"],
    ["Adresse\nada@example.org", '"Adresse" looks like a heading'],
    ["Matrikel\n1001\n1002", '"Matrikel" looks like a heading'],
    ["id\n7\n---", "row 3 has only ---"],
    ["Ada,ada@example.org", "row 1 has several columns, and no header"],
    ["id\n1.23457E+15", "a spreadsheet rounded"],
    ['id\n"two\nlines"', "row 2 contains a line break"],
    [`id\n${"x".repeat(201)}`, "more than 200 characters"],
    ["p\n".repeat(MAX_INVITATIONS + 1), `more than ${MAX_INVITATIONS} rows`],
  ].map(([text, cause]) => [cause, text]),
)("refuses a list, saying: %s", (cause, text) => {
  expect(() => read(text)).toThrow(cause);
});

it("reads back whatever labels a spreadsheet wrote, with any separator", () => {
  const label = fc.stringMatching(/^p[a-z0-9@.,;"'| é-]{0,12}[0-9]$/);
  fc.assert(
    fc.property(
      fc.uniqueArray(label, { minLength: 1 }),
      fc.constantFrom(",", ";", "\t"),
      (labels, delimiter) => {
        const rows = [["Group", "ID"], ...labels.map((id) => ["A", id])];
        expect(read(Papa.unparse(rows, { delimiter })).labels).toEqual(labels);
      },
    ),
    { seed: 4 },
  );
});

it.each([
  ["Class 2\nID,Name,E-mail\n1,Ada,a@example.org", { headings: ["ID", "Name", "E-mail"], usual: "ID" }],
  ["Kurs 2;\nMatrikel;Vorname\n1001;Ada", { headings: ["Matrikel", "Vorname"] }],
  ["Ada,ada@example.org", { headings: [] }],
  ["Ada\nBo", { headings: [] }],
])("offers the id columns of %j", (text, columns) => {
  expect(idColumnsOf({ file: "list.csv", text })).toEqual(columns);
});

it("takes the ids from any column that is chosen, and keeps the whole row", () => {
  const upload = { file: "list.csv", text: "Kurs 2;\nMatrikel;Vorname\n007; Ada " };
  expect(parseInvitationList({ ...upload, idColumn: "matrikel" }).people).toEqual([
    {
      row: 3,
      label: "007",
      columns: [
        ["Matrikel", "007"],
        ["Vorname", "Ada"],
      ],
    },
  ]);
  expect(() => parseInvitationList({ ...upload, idColumn: "Email" })).toThrow("Missing: email");
});

it("refuses a million rows before it reads them", () => {
  // The last row would be refused for its open quote.
  const text = `id\n${"a\n".repeat(1_000_000)}"`;
  expect(() => read(text)).toThrow(`more than ${MAX_INVITATIONS} rows`);
  expect(() => idColumnsOf({ file: "list.csv", text })).toThrow(`more than ${MAX_INVITATIONS} rows`);
});
