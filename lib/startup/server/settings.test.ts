import { expect, test } from "vitest";
import { readSettings } from "./settings";

test("an empty setting counts as unset", () => {
  expect(readSettings({ DATABASE_URL: "", INTERJECT_ADMIN_TOKEN: " ", INTERJECT_PROXIES: "" })).toEqual({
    INTERJECT_PROXIES: 0,
    INTERJECT_LOG_LEVEL: "info",
  });
});

test.each([
  ["DATABASE_URL", "mysql://me:hunter2@localhost/db", /^DATABASE_URL: must start with postgresql:\/\/$/],
  ["INTERJECT_PROXIES", "true", /^INTERJECT_PROXIES: must be a number of proxies$/],
  ["INTERJECT_LOG_LEVEL", "loud", /^INTERJECT_LOG_LEVEL: .*"debug"/],
])("a wrong %s is named", (name, value, message) => {
  expect(() => readSettings({ [name]: value })).toThrow(message);
});
