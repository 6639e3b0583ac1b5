import { stemmer } from "stemmer";

/** Grammar, and the words that any fix's message may have. */
const EMPTY_WORDS = new Set(
  `the and for with when that this these those from into not are was were has have had been its but also only
  all any some more less than then too out off over under after before between within without inside via per
  where which while now new other should could would can cannot does doesn don isn didn wasn won they them their
  there just like again instead even never always first last one two both same several multiple certain because
  fix bugfix hotfix bug issue problem error fail failure broken break wrong wrongly incorrect incorrectly correct
  correctly proper properly regression repair resolve close handle avoid prevent ensure make made use add remove
  improve better allow support update change work workaround small minor little bit thanks report patch initial
  test code edge case contain get set keep recognize recognise detect treat try trying ignore special behaviour behavior`
    .split(/\s+/)
    .map(stemmer),
);

/** The words of a text that say what it is about: each stem, with its first spelling. */
export function topicWords(text: string): Map<string, string> {
  const words = text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/\p{Script=Han}{1,2}|\p{L}{3,}/gu);
  const topics = new Map<string, string>();
  for (const word of words ?? []) {
    const stem = stemmer(word);
    if (!EMPTY_WORDS.has(stem) && !topics.has(stem)) topics.set(stem, word);
  }
  return topics;
}

/** In how many of the lists each item stands. */
export function countIn(lists: Iterable<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const list of lists) {
    for (const item of new Set(list)) counts.set(item, (counts.get(item) ?? 0) + 1);
  }
  return counts;
}
