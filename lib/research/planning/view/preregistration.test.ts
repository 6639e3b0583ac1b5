import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { designOf, studyFile } from "@/lib/research/analysis/fixtures/draw-design";
import { planAnalysis } from "../planned-analysis";
import { preregistration } from "./preregistration";

test.each(readdirSync("studies"))("the draft for %s has no gaps but its placeholders", (file) => {
  const draft = preregistration(planAnalysis(studyFile(`studies/${file}`)));
  expect(draft).toContain("### Primary");
  expect(draft).not.toMatch(/undefined|NaN|null|\[object/);
});

test("the draft states the version, the models that the report will fit, and that data exists", () => {
  const firstLive = { version: 2, consentedAt: "2026-03-04T10:00:00Z" };
  const saved = { version: 3, hash: "abc", firstLive };
  const draft = preregistration(planAnalysis(studyFile("studies/learning.yaml")), { saved });
  expect(draft).toContain("version 3 (SHA-256 `abc`)");
  expect(draft).toContain("The first live participant consented on 2026-03-04, to version 2.");
  expect(draft).toMatch(
    /`test_score`.*by arm: Trained with chat against Trained alone.*between participants/,
  );
  expect(draft).toContain("opens after 168 hours for 72 hours");
});

test("a confounded design is flagged before anybody takes part, and a label cannot break a table", () => {
  const study = designOf(`arms: { all: { label: "a | b", conditions: [alone, chat], order: fixed } }
tasks: { types: { any: [a, b] } }
periods: [{ minutes: 5 }, { minutes: 5 }]
analysis: { exclude: [withdrew] }`);
  const draft = preregistration(planAnalysis(study));
  expect(draft).toContain("[[Chat cannot be compared with Alone. They were never used in the same period");
  expect(draft).toContain("[[The study declares no primary outcome");
  expect(draft).toContain("| a \\| b | Alone, then Chat | 1 |");
  expect(draft).toContain("leave out anybody who withdrew");
});
