import { afterAll, beforeEach, expect, test } from "vitest";
import { testServices } from "@/lib/base/services/services.fixture";
import { modelSchema } from "@/lib/definitions/study/schema/model";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { seedStudy, studyVariant } from "@/lib/definitions/study/server/study.fixture";
import { loadBundledStudies } from "@/lib/startup/server/load-bundled-studies";
import { serverDefaultModel } from "./default-model";
import { saveVersion } from "./save-version";

const ENDPOINT = { OPENAI_BASE_URL: "http://127.0.0.1:9/v1" };
const LOCAL = { ...ENDPOINT, INTERJECT_MODEL: "local" };
const services = await testServices();
beforeEach(() => {
  services.env = ENDPOINT;
});
afterAll(() => services.close());

/** The distinct models of a version, each as "name/effort". */
async function modelsOf(id: string, version?: number) {
  const { conditions } = (await loadVersion(services, id, version)).study;
  const models = Object.values(conditions).flatMap(({ assistant }) => assistant?.model ?? []);
  return [...new Set(models.map(({ name, reasoningEffort }) => `${name}/${reasoningEffort ?? ""}`))];
}

test("the bundled studies follow a default that is set after the first start, until they are edited or live", async () => {
  await loadBundledStudies(services);
  await services.db.study.update({ where: { id: "autocomplete" }, data: { status: "live" } });
  await saveVersion(services, await studyVariant("insight-policy", { id: "insight-policy", title: "Mine" }));
  services.env = LOCAL;
  await loadBundledStudies(services);
  await loadBundledStudies(services);

  expect((await loadVersion(services, "need-help")).number).toBe(2);
  for (const id of ["need-help", "demo"]) expect(await modelsOf(id)).toEqual(["local/"]);
  for (const id of ["autocomplete", "insight-policy"])
    expect(await modelsOf(id)).toEqual(["gpt-6-luna/none"]);
  expect(await modelsOf("need-help", 1)).toEqual(["gpt-6-luna/none"]);
});

test.each([
  ["pilot", "local/"],
  ["live", "gpt-6-luna/none"],
  ["closed", "gpt-6-luna/none"],
] as const)("after the default changes, an edit of a %s study has %s", async (status, model) => {
  const id = await seedStudy(services, { base: "demo", status });
  services.env = LOCAL;
  await saveVersion(services, await studyVariant("demo", { id, title: "Edited" }));
  expect([await modelsOf(id, 1), await modelsOf(id, 2)]).toEqual([["gpt-6-luna/none"], [model]]);
});

test("a named model does not get the default's reasoning effort", async () => {
  const changes = { "conditions.suggest-preview.assistant.model.name": "gpt-4o" };
  expect(await modelsOf(await seedStudy(services, { base: "demo", changes }))).toEqual(["gpt-4o/"]);
});

test("the operator sets the default's reasoning effort, and a mistake is named", () => {
  const withEffort = (effort: string) => serverDefaultModel({ ...LOCAL, INTERJECT_REASONING_EFFORT: effort });
  expect(withEffort(" None ")).toEqual({ name: "local", reasoningEffort: "none" });
  expect(() => withEffort("off")).toThrow("INTERJECT_REASONING_EFFORT must be one of none,");
});

test.each([
  [{ reasoning_effort: "low" }, 'use the setting "reasoningEffort"'],
  [{ stream: false }, "Interject controls it"],
  [{ api_key: "sk-1" }, "API keys belong"],
  [{ top_p: Number.POSITIVE_INFINITY }, "must be JSON"],
])("the extra parameters %j are refused", (extraParameters, message) => {
  expect(modelSchema.safeParse({ extraParameters }).error?.issues[0].message).toContain(message);
});
