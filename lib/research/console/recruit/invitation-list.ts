import { type CsvTable, columnKey, HEADER_SEARCH_ROWS, likelyHeader, parseCsv } from "@/lib/base/input/csv";
import { AppError } from "@/lib/base/shared/errors";
import type { ParticipantStatus } from "@/lib/definitions/study/vocabulary";
import { restoreCell } from "@/lib/research/export/csv";

export const MAX_INVITATIONS = 20_000;
export const MAX_LIST_CHARACTERS = 5_000_000;
const MAX_LINES = 5 * MAX_INVITATIONS;
const MAX_LABEL_CHARACTERS = 200;
/** Each row is stored with the headings, so a small file with long ones could fill the database. */
const MAX_HEADING_CHARACTERS = 20_000_000;

export const EMAIL_COLUMNS = ["email", "e_mail", "email_address", "e_mail_address", "emails", "mail"];
/** The first of these that the list has names each person. */
const LABEL_COLUMNS = [
  ...["label", "id", "participant_id", "recruitment_id", "student_id", "participant"],
  ...["prolific_id", "prolific_pid", "sona_id", "student_number", "username"],
  ...EMAIL_COLUMNS,
  ...["name", "full_name", "names"],
];
/** What a download of the links starts with. */
export const LINK_COLUMNS = ["label", "link", "status"];

export interface ListUpload {
  file: string;
  text: string;
  /** The heading of the column that holds the ids. Without it, the usual headings are looked for. */
  idColumn?: string;
  /** Confirms that rows with one id are one person, even where their details differ. */
  samePeople?: boolean;
}

export interface Person {
  label: string;
  /** Their row of the list. Empty for a list without headings. */
  columns: [heading: string, value: string][];
}

export interface InvitationList {
  labels: string[];
  /** Every row, repeats included. */
  people: (Person & { row: number })[];
  /** Null for a bare list. */
  column: string | null;
  /** Rows that repeat an earlier label. */
  repeats: number;
}

export interface AddedInvitations extends Pick<InvitationList, "column" | "repeats"> {
  added: number;
  /** People who had a link already. */
  known: number;
}

/** What an upload would do. */
export interface ListCheck extends AddedInvitations {
  /** A sentence for each id that seems to belong to two people. */
  clashes: string[];
  warnings: string[];
}

export interface InvitationRow {
  token: string;
  label: string;
  /** Null while the link is unused. */
  status: ParticipantStatus | null;
}

/** People do not mean two persons by Ada@example.org and ada@example.org. */
export function labelKey(label: string): string {
  return label.toLowerCase();
}

/** Reads a table with a column that names each person, or a bare list of one person a line. */
export function parseInvitationList({ file, text, idColumn }: ListUpload): InvitationList {
  refuseLongList(file, text);
  const wanted = idColumn === undefined ? LABEL_COLUMNS : [columnKey(idColumn)];
  const isTable = idColumn !== undefined || hasUsualHeading(text);
  const table = isTable ? parseCsv(text, { file, required: [wanted] }) : null;
  const column = wanted.find((name) => table?.columns.includes(name)) ?? null;
  const entries = table && column ? readRows(file, table, column) : readBareList(file, text);
  if (entries.length === 0) throw new AppError("invalid", `${file} lists nobody.`);
  if (entries.length > MAX_INVITATIONS) {
    throw new AppError("too_large", `${file} has more than ${MAX_INVITATIONS} rows.`);
  }
  const labels = new Map<string, string>();
  const people = entries.map(({ row, cell, columns = [] }) => {
    const label = cell.trim().normalize();
    const fault = labelFault(label, column);
    if (fault) throw new AppError("invalid", `${file}: row ${row} ${fault}.`);
    if (!labels.has(labelKey(label))) labels.set(labelKey(label), label);
    return { row, label, columns };
  });
  if (!column) refuseUnknownHeading(file, [...labels.values()]);
  return { labels: [...labels.values()], people, column, repeats: entries.length - labels.size };
}

/** The columns that could hold the ids, and the one that is used unless another is chosen. */
export function idColumnsOf({ file, text }: ListUpload): { headings: string[]; usual?: string } {
  refuseLongList(file, text);
  if (!hasUsualHeading(text)) {
    const cells = likelyHeader(text);
    const isPerson = cells.length < 2 || cells.some((cell) => /@|^\d+$/.test(cell));
    return { headings: isPerson ? [] : cells };
  }
  const { headings, columns } = parseCsv(text, { file, required: [LABEL_COLUMNS] });
  return { headings, usual: LABEL_COLUMNS.flatMap((name) => headings[columns.indexOf(name)] ?? [])[0] };
}

/** Before the rows are read, which takes seconds for a million. It leaves room for empty rows and cells of several lines. */
function refuseLongList(file: string, text: string): void {
  if (text.split(/\r\n?|\n/, MAX_LINES + 1).length > MAX_LINES) {
    throw new AppError(
      "too_large",
      `${file} has more than ${MAX_INVITATIONS} rows. Delete any empty rows, or split the list.`,
    );
  }
}

export function isNameColumn(heading: string): boolean {
  return /^(full|first|given|middle|last|family|sur|fore|student|participant)?_?names?$/.test(
    columnKey(heading),
  );
}

interface Entry {
  row: number;
  cell: string;
  columns?: Person["columns"];
}

function readRows(file: string, { headings, columns, rows }: CsvTable, idColumn: string): Entry[] {
  if (headings.join('""],["').length * rows.length > MAX_HEADING_CHARACTERS) {
    throw new AppError("too_large", `${file} has too many columns. Remove those that you do not need.`);
  }
  const isOurDownload = LINK_COLUMNS.every((name, position) => columns[position] === name);
  const kept = headings.slice(isOurDownload ? LINK_COLUMNS.length : 0).map((heading) => {
    const key = columnKey(heading);
    // The download has columns of its own under these names.
    return { key, heading: LINK_COLUMNS.includes(key) ? `${heading} (list)` : heading };
  });
  return rows.map(({ row, cells }) => {
    const read = (column: string): string => restoreCell((cells[column] ?? "").trim().normalize());
    return { row, cell: read(idColumn), columns: kept.map(({ heading, key }) => [heading, read(key)]) };
  });
}

/** Above nothing but addresses and numbered ids, a line of plain words is not a person. */
function refuseUnknownHeading(file: string, [first = "", ...others]: string[]): void {
  const isCoded = (label: string): boolean => /[@\d]/.test(label);
  if (others.length > 0 && !isCoded(first) && others.every(isCoded)) {
    throw new AppError(
      "invalid",
      `${file}: "${first}" looks like a heading. Put id, email or name on the first line, in its place or above it.`,
    );
  }
}

function labelFault(label: string, column: string | null): string | null {
  if (label === "") return `has no ${column}`;
  if (!/[\p{L}\p{N}]/u.test(label)) return `has only ${label.slice(0, 20)}, which does not identify anyone`;
  if (label.length > MAX_LABEL_CHARACTERS) return `has more than ${MAX_LABEL_CHARACTERS} characters`;
  if (/[\p{Cc}\p{Cs}]/u.test(label)) return "contains a line break or another control character";
  if (/^\d[.,]\d+E\+\d+$/i.test(label)) {
    return `has ${label}, a long number that a spreadsheet rounded. Format the column as text and enter the ids again`;
  }
  return null;
}

function hasUsualHeading(text: string): boolean {
  return text.split(/\r\n?|\n/, HEADER_SEARCH_ROWS).some((line) => line.split(/[,;\t|]/).some(isLabelColumn));
}

function isLabelColumn(cell: string): boolean {
  return LABEL_COLUMNS.includes(columnKey(cell.replaceAll('"', "")));
}

function readBareList(file: string, text: string): Entry[] {
  const rows = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ row: index + 1, line: line.replace(/(?<![,;\s])[,;\s]+$/, "") }));
  return rows
    .filter(({ line }) => line !== "")
    .map(({ row, line }) => {
      const quoted = /^\s*"((?:[^"]|"")*)"$/.exec(line)?.[1];
      if (quoted !== undefined) return { row, cell: quoted.replaceAll('""', '"') };
      if (!/[,;\t|]/.test(line.trim())) return { row, cell: line };
      throw new AppError(
        "invalid",
        `${file}: row ${row} has several columns, and no header says which one identifies the person. Give that column the heading id, email or name.`,
      );
    });
}
