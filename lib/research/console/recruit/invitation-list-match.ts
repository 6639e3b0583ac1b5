import { columnKey } from "@/lib/base/input/csv";
import { counted } from "@/lib/base/shared/counted";
import { EMAIL_COLUMNS, type InvitationList, isNameColumn, labelKey, type Person } from "./invitation-list";

export interface ListMatch {
  /** People who need a link. */
  fresh: Person[];
  /** People who have one, under the label that it has and with their columns brought up to date. */
  known: Person[];
  /** A sentence for each row whose id seems to be someone else's. Such rows are counted as that person above. */
  clashes: string[];
  warnings: string[];
}

/** Such as 7 or P07, which any other list may use too. */
const ROW_NUMBER = /^\D{0,3}\d{1,4}$/;

/** Sorts a list's rows into people who are new and people who have a link already. */
export function matchList(invited: Person[], rows: InvitationList["people"]): ListMatch {
  const earlier = new Map(invited.map((person) => [labelKey(person.label), person]));
  const listed = new Map<string, Person & { row: number }>();
  const clashes: string[] = [];
  for (const person of rows) {
    const key = labelKey(person.label);
    const above = listed.get(key);
    const other = above ?? earlier.get(key);
    if (other && !isSamePerson(other, person)) {
      const there = above ? `in row ${above.row}` : "in an earlier list";
      clashes.push(
        `Row ${person.row}: the id "${person.label}" is ${describe(person)} here, but ${describe(other)} ${there}.`,
      );
    }
    if (!above) listed.set(key, other ? { ...updated(other, person), row: person.row } : person);
  }
  const people = [...listed.values()];
  const fresh = people.filter(({ label }) => !earlier.has(labelKey(label)));
  const known = people.filter(({ label }) => earlier.has(labelKey(label)));
  return { fresh, known, clashes, warnings: secondLinkWarnings(invited, fresh) };
}

/** For two rows with one id. Goes by the best evidence that both have: email address, name, then any other column. */
function isSamePerson(earlier: Person, later: Person): boolean {
  for (const identify of [emailOf, nameOf]) {
    const [a, b] = [identify(earlier), identify(later)];
    if (a && b) return a === b;
  }
  const [old, current] = [detailsOf(earlier), detailsOf(later)];
  const shared = [...current.keys()].filter((key) => old.has(key));
  if (shared.length > 0) return shared.every((key) => plain(old.get(key)) === plain(current.get(key)));
  return current.size === 0 || !ROW_NUMBER.test(later.label);
}

function plain(text = ""): string {
  return text.toLowerCase().replace(/\s+/g, " ");
}

/** By a key that is the same in every list, however each spells the heading. */
function keyed({ columns }: Person): Map<string, Person["columns"][number]> {
  const email = columns.find(([heading]) => EMAIL_COLUMNS.includes(columnKey(heading)));
  return new Map(columns.map((column) => [column === email ? "@" : columnKey(column[0]), column]));
}

/** What a row says besides its id. */
function detailsOf(person: Person): Map<string, string> {
  const values = [...keyed(person)].map(([key, [, value]]) => [key, value] as const);
  return new Map(values.filter(([, value]) => value !== "" && labelKey(value) !== labelKey(person.label)));
}

function emailOf(person: Person): string | undefined {
  return [person.label, keyed(person).get("@")?.[1]].find((text) => text?.includes("@"))?.toLowerCase();
}

/** "Lovelace, Ada" is the same name as "Ada" and "Lovelace" in two columns. A name that is the id proves nothing. */
function nameOf(person: Person): string | undefined {
  const parts = [...detailsOf(person)].flatMap(([key, value]) => (isNameColumn(key) ? value : []));
  return plain(parts.join(" "))
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.sort()
    .join(" ");
}

function describe(person: Person): string {
  const details = [...detailsOf(person).values()].slice(0, 3).map((value) => value.slice(0, 60));
  return details.join(", ") || "someone with no details";
}

function updated(earlier: Person, later: Person): Person {
  const columns = keyed(earlier);
  for (const [key, [heading, value]] of keyed(later))
    columns.set(key, [columns.get(key)?.[0] ?? heading, value]);
  return { label: earlier.label, columns: [...columns.values()] };
}

/** Choosing another id column makes the people of an earlier list look new. */
function secondLinkWarnings(invited: Person[], fresh: Person[]): string[] {
  const emails = new Set(invited.map(emailOf));
  const twice = fresh.flatMap((person) => emailOf(person) ?? []).filter((email) => emails.has(email));
  if (twice.length === 0) return [];
  return [
    `${counted(twice.length, "person", "people")} would get a second link and could take part twice, ` +
      `because their email address already has a link under another id. The first is ${twice[0]}.`,
  ];
}

/** The columns of every list as one table. */
export function columnsTable(people: Person[]): { headings: string[]; rows: string[][] } {
  const byKey = people.map(keyed);
  const headings = new Map<string, string>();
  for (const [key, [heading]] of byKey.flatMap((columns) => [...columns])) {
    if (!headings.has(key)) headings.set(key, heading);
  }
  const rows = byKey.map((columns) => [...headings.keys()].map((key) => columns.get(key)?.[1] ?? ""));
  return { headings: [...headings.values()], rows };
}
