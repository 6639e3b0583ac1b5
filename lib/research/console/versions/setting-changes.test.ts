import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { editYaml } from "../draft/edit-yaml";
import { settingChanges } from "./setting-changes";

const STUDY = readFileSync("studies/need-help.yaml", "utf8");

test("one line under an anchor changes every condition that shares it", () => {
  expect(settingChanges(STUDY, STUDY.replace("cooldownSeconds: 20", "cooldownSeconds: 30"))).toEqual(
    ["suggest", "suggest-preview"].map((id) => ({
      setting: `conditions.${id}.assistant.suggestions.cooldownSeconds`,
      before: "20",
      after: "30",
    })),
  );
});

test("a comment, or a default written out, changes no setting", () => {
  expect(settingChanges(STUDY, `${STUDY}\n# Why\nlimits: { callsPerStudy: 50000 }\n`)).toEqual([]);
});

test("questions are followed by id when one goes and another moves", () => {
  const edited = editYaml(STUDY, [
    { path: ["screening", 0], value: undefined },
    { path: ["screening", 2], moveTo: 1 },
  ]);
  expect(settingChanges(STUDY, edited)).toEqual([
    { setting: "screening.adult", before: "present", after: undefined },
    {
      setting: "screening (order)",
      before: "knows_python, python_level, ai_use",
      after: "knows_python, ai_use, python_level",
    },
  ]);
});
