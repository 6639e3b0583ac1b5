import { expect, test } from "vitest";
import { completeYaml } from "./complete-yaml";

/** `|` is the cursor. */
const offered = (text: string) =>
  completeYaml(text.replace("|", ""), text.indexOf("|")).map(({ label }) => label);
const SUGGESTIONS = "conditions:\n  mine:\n    assistant:\n      # A comment\n\n      suggestions:\n";

test.each([
  ["tit|", "title"],
  [`${SUGGESTIONS}        cool|`, "cooldownSeconds"],
  [`${SUGGESTIONS}        count: 3\n      pre|`, "preview"],
  ["periods:\n- minutes: 5\n  |", "tasksPerType"],
  ["periods:\n  - { minutes: 5, |", "tasksPerType"],
  ["survey:\n  - id: a\n    |", "attentionCheck"],
])("%j offers the key %s", (text, key) => {
  expect(offered(text)).toContain(key);
});

test.each([
  [`${SUGGESTIONS}        policy: |`, ["timer", "situation-aware"]],
  [`${SUGGESTIONS}        shadow: t|`, ["true", "false"]],
  [`${SUGGESTIONS}        triggers: [idle, |`, ["idle", "error", "success", "block", "comment", "selection"]],
  [
    "survey:\n  - type: |",
    ["scale", "single", "multiple", "number", "text", "slider", "ranking", "grid", "nasa-tlx", "sus"],
  ],
  ["conditions: { a: {}, b: {} }\narms:\n  x: { conditions: [a, |] }", ["a", "b"]],
  ["consent: >\n  We rec|", []],
  [
    "limits:\n  callsPerStudy: 1\n  to|\n  tokensPerStudy: 1",
    ["callsPerParticipant", "tokensPerParticipant"],
  ],
  ["title: Some wor|", []],
  ["# tit|", []],
])("%j offers exactly %j", (text, values) => {
  expect(offered(text)).toEqual(values);
});
