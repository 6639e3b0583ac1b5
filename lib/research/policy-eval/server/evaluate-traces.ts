import path from "node:path";
import { orThrow } from "@/lib/base/input/problem";
import { readTextFile } from "@/lib/base/input/server/read-text-file";
import { MAX_YAML_CHARACTERS } from "@/lib/base/input/yaml";
import { AppError } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { listParticipants } from "@/lib/research/export/server/list-participants";
import { type OpenExport, openExport } from "@/lib/research/export/server/open-export";
import { type EvaluateOptions, evaluate, type NamedPolicy } from "../evaluate";
import { holdsCode, parseCodeStates, parseMainTable, readMainTable } from "../progsnap2-rows";
import { progSnap2Source } from "../progsnap2-traces";
import type { PolicyReport } from "../report";
import { type Labeller, participantNotes, type TraceSource } from "../trace";
import { EVENTS_FILE, readExport } from "./read-export";

const MAIN_TABLE = "MainTable.csv";
/** Our export and ProgSnapToolkit use the first, and older data sets the second. */
const CODE_STATES = ["CodeStates.csv", "CodeStates/CodeStates.csv"];
const MAX_TABLE_BYTES = 250_000_000;

/** The conditions scored when no study is named, by the bundled study that holds them. */
const DEFAULT_CONDITIONS = {
  "need-help.yaml": ["suggest", "persistent"],
  "insight-policy.yaml": ["situation-aware"],
};

async function policiesIn(file: string): Promise<NamedPolicy[]> {
  const { conditions } = orThrow(parseStudy(await readTextFile(file, MAX_YAML_CHARACTERS)), file);
  const policies = Object.entries(conditions).flatMap(([name, { assistant }]) =>
    assistant?.suggestions ? { name, settings: assistant.suggestions } : [],
  );
  if (policies.length === 0) throw new AppError("invalid", `${file} has no condition with suggestions.`);
  return policies;
}

async function defaultPolicies(): Promise<NamedPolicy[]> {
  const lists = Object.entries(DEFAULT_CONDITIONS).map(async ([file, names]) =>
    (await policiesIn(packagePath("studies", file))).filter(({ name }) => names.includes(name)),
  );
  return (await Promise.all(lists)).flat();
}

async function readProgSnap2(files: OpenExport, mainTable: string): Promise<TraceSource> {
  const table = parseMainTable(await files.text(mainTable, MAX_TABLE_BYTES), mainTable);
  if (holdsCode(table)) return progSnap2Source(readMainTable(table, mainTable, null));
  const file = CODE_STATES.find(files.has);
  if (!file) {
    throw new AppError(
      "invalid",
      `${mainTable} needs its code in ${CODE_STATES.join(", in ")} or in an X-CodeState column.`,
    );
  }
  const codeStates = parseCodeStates(await files.text(file, MAX_TABLE_BYTES), file);
  const all = readMainTable(table, mainTable, codeStates);
  // Our own export lists these.
  const listed = await listParticipants(files);
  const excluded = new Set(listed.flatMap(({ id, excluded }) => (excluded ? id : [])));
  const damaged = listed.flatMap(({ id, excluded, logProblems }) => (logProblems && !excluded ? id : []));
  const source = progSnap2Source({ ...all, rows: all.rows.filter(({ person }) => !excluded.has(person)) });
  return { ...source, notes: [...source.notes, ...participantNotes(excluded.size > 0, damaged)] };
}

/** Scores a study file's conditions on an export or a ProgSnap2 data set: a folder, a zip or a main table. */
export async function evaluateTraces(
  traces: string,
  options: EvaluateOptions & { study?: string; labels?: Labeller },
): Promise<PolicyReport> {
  const policies = options.study ? await policiesIn(options.study) : await defaultPolicies();
  const isTable = /\.[ct]sv$/i.test(traces);
  const files = await openExport(isTable ? path.dirname(traces) : traces);
  try {
    if (!isTable && files.has(EVENTS_FILE))
      return await evaluate(await readExport(files, options.labels), policies, options);
    if (options.labels === "participant")
      throw new AppError("invalid", "Only an export in the tidy format has the participants' own answers.");
    if (!isTable && !files.has(MAIN_TABLE)) {
      throw new AppError(
        "invalid",
        `${traces} has neither ${EVENTS_FILE} (an export) nor ${MAIN_TABLE} (ProgSnap2).`,
      );
    }
    return await evaluate(
      await readProgSnap2(files, isTable ? path.basename(traces) : MAIN_TABLE),
      policies,
      options,
    );
  } finally {
    files.close();
  }
}
