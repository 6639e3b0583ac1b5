import { expect, test } from "vitest";
import { sendsOnEnter } from "./sends-on-enter";

const ENTER = { key: "Enter", keyCode: 13, shiftKey: false, isComposing: false };

test.each([
  ["Enter", {}, true],
  ["Shift+Enter", { shiftKey: true }, false],
  ["another key", { key: "a", keyCode: 65 }, false],
  ["the Enter that confirms a word in Chrome", { keyCode: 229, isComposing: true }, false],
  ["the Enter that confirms a word in Safari", { keyCode: 229 }, false],
])("%s", (_name, key, sends) => expect(sendsOnEnter({ ...ENTER, ...key })).toBe(sends));
