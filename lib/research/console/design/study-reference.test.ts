import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { GET } from "@/app/study.schema.json/route";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { studyShape } from "@/lib/definitions/study/schema/study";
import { REFERENCE_MARK, studyReference } from "./study-reference";

const STALE = "Run: npx tsx scripts/study-reference.ts";
const page = readFileSync("docs/study-format.md", "utf8");
const published = JSON.parse(readFileSync("docs/study.schema.json", "utf8"));

test("the published schema is the one that the server gives", async () => {
  expect(published, STALE).toEqual(await GET().json());
});

test("the reference is current, and each of its links has a heading", () => {
  const reference = page.split(REFERENCE_MARK)[1];
  // A formatter pads the tables.
  const unpadded = (markdown: string) => markdown.replace(/ +/g, " ").replace(/-{3,}/g, "---");
  expect(unpadded(reference), STALE).toBe(unpadded(studyReference()));
  const anchors = [...reference.matchAll(/^### (.+)/gm)].map(([, name]) =>
    name.toLowerCase().replaceAll(".", ""),
  );
  expect(new Set([...reference.matchAll(/\]\(#(\w+)\)/g)].map(([, anchor]) => anchor))).toEqual(
    new Set(anchors.slice(1)),
  );
});

test("the published schema takes every bundled study, and no misspelt key", () => {
  const schema = z.fromJSONSchema(published);
  for (const name of readdirSync("studies")) {
    const yaml = readFileSync(`studies/${name}`, "utf8");
    expect(schema.safeParse(parse(yaml, { merge: true })).error, name).toBeUndefined();
    expect(schema.safeParse(parse(yaml.replace("minutes:", "minuets:"))).success).toBe(false);
  }
});

test.each(["designs", "questions"])("the examples in %s.md have only settings that exist", (name) => {
  const text = readFileSync(`docs/${name}.md`, "utf8");
  const examples = [...text.matchAll(/^(`{3,})yaml\n(.*?)^\1$/gms)].map(([, , yaml]) => parse(yaml));
  expect(examples.length).toBeGreaterThan(3);
  for (const example of examples) {
    const list = name === "designs" ? "periods" : "survey";
    const settings = Array.isArray(example) ? { [list]: example } : example;
    expect(studyShape.partial().safeParse(settings).error).toBeUndefined();
  }
});

test("the page's example reads, and its mistake gets the message that it shows", () => {
  const [study] = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => yaml);
  expect(parseStudy(study)).toMatchObject({ ok: true });
  const [{ line, message }] = parseStudy(study.replace("cooldownSeconds", "cooldownSecs")).problems;
  expect(page).toContain(`two-timers.yaml:${line}: ${message}`);
});
