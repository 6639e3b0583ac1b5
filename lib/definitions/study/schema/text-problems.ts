import { counted } from "@/lib/base/shared/counted";
import { imagesNamedIn } from "@/lib/definitions/tasks/statement-images";
import { CATALOGUE } from "@/lib/definitions/texts/catalogue";
import { PLACEHOLDER, type TextKey } from "@/lib/definitions/texts/texts";
import { markdownIn } from "./items";
import { type Mismatch, unknownName } from "./mismatch";
import type { Study } from "./study";
import { surveysOf } from "./survey-problems";

function placeholdersIn(text: string): string[] {
  return [...new Set(text.match(PLACEHOLDER))];
}

/** These only stop a save, so that a stored version still runs after a release changes the catalogue. */
export function* textProblems({ texts }: Study): Iterable<Mismatch> {
  const keys = Object.keys(CATALOGUE);
  for (const [key, text] of Object.entries(texts)) {
    const path = ["texts", key];
    yield* unknownName("interface text", key, keys, path);
    if (!keys.includes(key)) continue;
    const [wanted, given] = [placeholdersIn(CATALOGUE[key as TextKey]), placeholdersIn(text)];
    const allowed = wanted.length > 0 ? `It has ${wanted.join(" and ")}` : "It has none";
    for (const name of given.filter((other) => !wanted.includes(other)))
      yield { path, message: `"${key}" has no placeholder ${name}. ${allowed}` };
    for (const name of wanted.filter((other) => !given.includes(other)))
      yield { path, message: `"${key}" must contain ${name}` };
  }
}

/**
 * A quiz question whose picture is missing cannot be answered. A study with no `images` may be older than that
 * setting, when any text was allowed, so it only gets `imageWarnings`.
 */
export function imageProblems(study: Study): Mismatch[] {
  return Object.keys(study.images).length > 0 ? [...missingImages(study)] : [];
}

export function imageWarnings(study: Study): string[] {
  return [...missingImages(study)].map(
    ({ path, message }) => `${path.join(".")}: ${message} Participants will see only its description.`,
  );
}

function* missingImages(study: Study): Iterable<Mismatch> {
  const texts = [
    ...surveysOf(study).flatMap(({ questions, path }) =>
      questions.flatMap((question, index) =>
        Object.entries(markdownIn(question)).flatMap(([key, own]) =>
          own.map((text) => ({ text, path: [...path, index, key] })),
        ),
      ),
    ),
    ...study.periods.map((period, index) => ({
      text: period.instructions,
      path: ["periods", index, "instructions"],
    })),
  ];
  for (const { text, path } of texts) {
    const outsideCode = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
    for (const name of imagesNamedIn(outsideCode))
      yield* unknownName("image in `images` named", name, Object.keys(study.images), path);
  }
}

/** For a study in another language that would still show some English. */
export function languageWarnings({ language, texts }: Study): string[] {
  const left = Object.keys(CATALOGUE).filter((key) => !Object.hasOwn(texts, key));
  if (/^en\b/i.test(language) || left.length === 0) return [];
  const count = counted(left.length, "interface text is", "interface texts are");
  return [`The language is "${language}", but ${count} still in English, such as "${left[0]}".`];
}
