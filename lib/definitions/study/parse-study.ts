import type { Parsed } from "@/lib/base/input/problem";
import { parseYaml } from "@/lib/base/input/yaml";
import { outcomeProblems } from "./declarable-outcomes";
import { answerRuleProblems } from "./schema/answer-rules";
import { crossReferenceProblems } from "./schema/cross-references";
import { type Study, studySchema, studyWithout } from "./schema/study";
import { imageProblems, textProblems } from "./schema/text-problems";

const studyToSaveSchema = studyWithout((study) => {
  // A misspelt option also makes a rule that nothing passes, and the spelling is the more useful message.
  const problems = crossReferenceProblems(study);
  return problems.length > 0
    ? problems
    : [answerRuleProblems, textProblems, imageProblems, outcomeProblems].flatMap((find) => [...find(study)]);
});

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
