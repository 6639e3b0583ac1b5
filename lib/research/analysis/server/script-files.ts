import { readFile } from "node:fs/promises";
import { packagePath } from "@/lib/base/shared/server/package-path";
import type { Piece } from "@/lib/research/export/piece";
import { prepareAnalysis } from "../comparisons/analyse";
import type { Dataset } from "../data/dataset";
import { scriptTables } from "../reproduce/script-tables";

const FIXED_FILES = ["README.md", "analysis.R", "analysis.py"];

/** The scripts are the same for every study, so no text from a study or a participant is ever part of their code. */
export async function scriptFiles(dataset: Dataset, baseline?: string): Promise<Piece[]> {
  const tables = scriptTables(prepareAnalysis(dataset, baseline));
  const fixed = FIXED_FILES.map(async (file) => ({
    file,
    text: await readFile(packagePath("lib/research/analysis/reproduce/files", file), "utf8"),
  }));
  return [...(await Promise.all(fixed)), ...tables];
}
