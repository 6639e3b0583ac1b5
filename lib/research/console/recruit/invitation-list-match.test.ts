import { expect, test } from "vitest";
import { parseInvitationList } from "./invitation-list";
import { columnsTable, matchList } from "./invitation-list-match";

const people = (text: string) => (text ? parseInvitationList({ file: "list.csv", text }).people : []);
const match = (first: string, second: string) => matchList(people(first), people(second));

test.each([
  ["another address", "id,email\n1,ada@example.org", "ID,E-mail\n1,cy@example.org"],
  ["another name in the same group", "id,name,group\n1,Ada,A", "id,name,group\n1,Cy,A"],
  ["other values under unknown headings", "id,Vorname\n700123,Ada", "id,Vorname\n700123,Cy"],
  ["a row number whose owner is not known", "1\n2", "id,name\n1,Cy"],
  ["a namesake", "name,group\nWei Zhang,A", "name,group\nWei Zhang,B"],
  ["a namesake in the same list", "", "name,group\nWei Zhang,A\nwei zhang,B"],
  ["two lists pasted into one", "", "id,name\n1,Ada\n1,Cy"],
])("an id clashes when it comes with %s", (_, first, second) => {
  expect(match(first, second).clashes).toHaveLength(1);
});

test.each([
  ["a corrected name", "id,name,email\n1,Adda,ada@example.org", "id,name,email\n1,Ada,ADA@example.org"],
  ["the name in two columns", 'id,name\n1,"Lovelace, Ada"', "id,First name,Surname\n1,Ada,Lovelace"],
  ["another group", "id,name,group\n1,Ada,A", "id,name,group\n1,Ada,B"],
  ["an address as the id", "ada@example.org", "email,group\nada@example.org,B"],
  ["a student number", "20260123", "id,name\n20260123,Ada"],
  ["nothing but the id", "id,name\n1,Ada", "1"],
])("it is the same person with %s", (_, first, second) => {
  expect(match(first, second)).toMatchObject({ fresh: [], known: [{}], clashes: [], warnings: [] });
});

test("someone who would get a second link under another id is named", () => {
  expect(match("id,email\n1,ada@example.org", "Ada@example.org\ncy@example.org").warnings).toEqual([
    expect.stringMatching(/^1 person would get a second link.*ada@example.org/),
  ]);
});

test("the columns of several lists line up, and none is lost", () => {
  const lists = ["Email,Mail,Link\na@example.org,Box 1,x", "Room,E-mail\n7,b@example.org"].flatMap(people);
  expect(columnsTable(lists)).toEqual({
    headings: ["Email", "Mail", "Link (list)", "Room"],
    rows: [
      ["a@example.org", "Box 1", "x", ""],
      ["b@example.org", "", "", "7"],
    ],
  });
});
