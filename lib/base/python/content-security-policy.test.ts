import { expect, test } from "vitest";
import { workerContentSecurityPolicy } from "./content-security-policy";

test("the worker may request only our static files, and has no eval", () => {
  const policy = workerContentSecurityPolicy("lab.example:3000");
  expect(policy).toMatch(/connect-src blob: lab\.example:3000\/vendor\/$/);
  expect(policy).not.toContain("'unsafe-eval'");
});

test.each(["[::1]:3000", "a; script-src *", "*", ""])("the host %j stays out of the policy", (host) => {
  expect(workerContentSecurityPolicy(host)).toMatch(/connect-src blob: 'self'$/);
});
