import { expect, test } from "vitest";
import { resolveEndpoint } from "./endpoint";

const env = {
  OPENAI_API_KEY: "openai-key",
  INTERJECT_ENDPOINT_OUR_LAB_URL: "https://lab.example/v1/",
  INTERJECT_ENDPOINT_OUR_LAB_KEY: " lab-key\r",
  INTERJECT_ENDPOINT_OPEN_URL: "https://open.example/v1/chat/completions",
};
const lab = { url: "https://lab.example/v1", key: "lab-key" };

test.each([
  ["default", { url: "https://api.openai.com/v1", key: "openai-key" }],
  ["our-lab", lab],
  ["Our_Lab", lab],
  ["HTTPS://LAB.example:443/v1", lab],
  ["open", { url: "https://open.example/v1", key: undefined }],
  ["Rehearsal", "rehearsal"],
])("%s resolves", (endpoint, expected) => {
  expect(resolveEndpoint({ endpoint }, env)).toEqual(expected);
});

test.each([
  "https://other.example/v1",
  "http://lab.example/v1",
  "https://lab.example:8443/v1",
  "https://lab.example/v1/other",
  "https://lab.example/v1/../v2",
  "https://lab.example.other.example/v1",
  "https://api.openai.com.other.example/v1",
])("%s, which no key is paired with, gets none", (endpoint) => {
  expect(resolveEndpoint({ endpoint }, env)).toMatchObject({ key: undefined });
});

test("a key set beside OPENAI_BASE_URL does not go to OpenAI", () => {
  const gateway = { OPENAI_BASE_URL: "https://gateway.example/v1", OPENAI_API_KEY: "gateway-key" };
  expect(resolveEndpoint({ endpoint: "https://api.openai.com/v1" }, gateway)).toMatchObject({
    key: undefined,
  });
});

test("blank settings mean the rehearsal model", () => {
  expect(resolveEndpoint({ endpoint: "default" }, { OPENAI_API_KEY: " ", OPENAI_BASE_URL: "" })).toBe(
    "rehearsal",
  );
});

test("an unknown name gets its variable and the nearest name, and never the rehearsal model", () => {
  expect(() => resolveEndpoint({ endpoint: "our-lb" }, env)).toThrow(
    /INTERJECT_ENDPOINT_OUR_LB_URL.*our-lab/,
  );
});

test.each([
  ["lab.example:8080/v1", /starts with http/],
  ["https://me:hunter2@lab.example/v1", /no password/],
  ["https://lab.example/openai/deployments/x?api-version=1&api-key=hunter2", /\/openai\/v1/],
])("the URL %s is refused without being quoted", (url, cause) => {
  const resolve = () => resolveEndpoint({ endpoint: "default" }, { OPENAI_BASE_URL: url });
  expect(resolve).toThrow(cause);
  expect(resolve).not.toThrow(/hunter2/);
});
