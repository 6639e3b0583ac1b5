import { readFile, writeFile } from "node:fs/promises";
import { STUDY_JSON_SCHEMA } from "@/lib/research/console/design/study-json-schema";
import { REFERENCE_MARK, studyReference } from "@/lib/research/console/design/study-reference";

// Run after a change to the study schema or to a built-in prompt. A test fails until then.

const [SCHEMA, PAGE] = ["docs/study.schema.json", "docs/study-format.md"];

await writeFile(SCHEMA, `${JSON.stringify(STUDY_JSON_SCHEMA, null, 2)}\n`);
const [prose] = (await readFile(PAGE, "utf8")).split(REFERENCE_MARK);
await writeFile(PAGE, prose + REFERENCE_MARK + studyReference());
