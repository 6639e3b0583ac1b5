import type { Parsed } from "@/lib/base/input/problem";
import { parseYaml } from "@/lib/base/input/yaml";
import { type Study, studySchema, studyToSaveSchema } from "./schema/study";

/** For a study that may have been saved or exported already. */
export function parseStudy(yaml: string): Parsed<Study> {
  return parseYaml(yaml, studySchema);
}

/** For a study that is about to be saved or checked. It refuses more than `parseStudy` does. */
export function parseStudyToSave(yaml: string): Parsed<Study> {
  return parseYaml(yaml, studyToSaveSchema);
}

export function taskIdsOf(study: Study): string[] {
  return Object.values(study.tasks.types).flat();
}
