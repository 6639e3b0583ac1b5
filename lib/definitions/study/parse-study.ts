import type { Parsed } from "@/lib/base/input/problem";
import { parseYaml } from "@/lib/base/input/yaml";
import { outcomeProblems } from "./declarable-outcomes";
import { type Study, studySchema, studyToSaveSchema, studyWithout } from "./schema/study";

const analysableSchema = studyWithout(outcomeProblems, studyToSaveSchema);

/** For a study that may have been saved or exported already. */
export function parseStudy(yaml: string): Parsed<Study> {
  return parseYaml(yaml, studySchema);
}

/** For a study that is about to be saved or checked. It refuses more than `parseStudy` does. */
export function parseStudyToSave(yaml: string): Parsed<Study> {
  return parseYaml(yaml, analysableSchema);
}

export function taskIdsOf(study: Study): string[] {
  return Object.values(study.tasks.types).flat();
}
