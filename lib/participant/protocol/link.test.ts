import { expect, test } from "vitest";
import { recruitmentSchema } from "@/lib/definitions/study/schema/recruitment";
import { identityInLink, returnUrl } from "./link";

const recruitment = recruitmentSchema.parse({ idParameter: "PID", keepParameters: ["SESSION"] });

test("keeps only the named parameters, in any letter case", () => {
  expect(identityInLink(recruitment, { pid: " a1\0 ", Session: "s", email: "x" })).toEqual({
    id: "a1",
    kept: { PID: "a1", SESSION: "s" },
  });
});

test.each(["", "{{%PROLIFIC_PID%}}", "%SURVEY_CODE%"])("%j is no id", (PID) => {
  expect(identityInLink(recruitment, { PID }).id).toBeNull();
});

test("an id cannot add parameters to the return link", () => {
  const identity = identityInLink(recruitment, { PID: "a&cc=1", SESSION: "\ud800" });
  expect(returnUrl("https://example.org/?p={{id}}&cc={{ code }}&s={{SESSION}}", identity, "C1")).toBe(
    "https://example.org/?p=a%26cc%3D1&cc=C1&s=%EF%BF%BD",
  );
});
