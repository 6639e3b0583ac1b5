import { expect, test } from "vitest";
import { z } from "zod";
import { upgradeEvent } from "./upgrade";

test("a field that is newer than a stored event gets its default, and the rest stays", () => {
  const later = z.object({
    type: z.literal("snapshot"),
    code: z.string(),
    path: z.string().default("main.py"),
  });
  const stored = { type: "snapshot", code: "x = 1", stream: 1, seq: 7 };
  expect(upgradeEvent(stored, later)).toEqual({ ...stored, path: "main.py" });
});

test("an event that does not fit is left as it is", () => {
  const stored = { type: "from_a_later_release", anything: 1 };
  expect(upgradeEvent(stored)).toEqual(stored);
});
