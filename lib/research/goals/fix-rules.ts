import type { Commit } from "./goal";
import { closedNumbers, type Ticket } from "./tracker";

/** More source files than this make a sweep, not a fix. */
const MAX_FIX_FILES = 20;

const NOT_SOURCE = [
  /(^|\/)(\.[^/]*|docs?|documentation|examples?|bench(marks?)?|tests?|testing|testdata|__tests__|specs?|e2e|fixtures|changelog\.d)(\/|$)/i,
  /(^|\/)(test_[^/]*|[^/]*[._-](tests?|spec)\.\w+|conftest\.py|setup\.py|makefile|go\.(mod|sum))$/i,
  /(^|\/)(readme|changelog|changes|history|news|authors|contributors|contributing|licen[cs]e|todo|version)$/i,
  /\.(md|rst|txt|adoc|1|lock|json|toml|ya?ml|cfg|ini|in|po|snap|png|jpe?g|gif|svg|ico|pdf)$/i,
];

const HOUSEKEEPING = [
  /\b(typos?|spelling|misspel\w+|docs?|documentation|docstrings?|readme|change ?log|copyright|release notes)\b/i,
  /\b(pep ?8|flake8?|pylint|eslint|ruff|mypy|lint(ing|er)?|code ?style|coding style|trailing whitespace in|travis|ci)\b/i,
  /^\W*(revert|merge (branch|pull|remote|tag)|bump|prepare (for )?(the )?release|publish|release:? v?\d|version v?\d|v?\d+\.\d+)/i,
  /^(chore|build|style|tests?|release)(\(.*?\))?!?:/i,
  /\b(bug ?fix|patch|hotfix) release\b|\bfix(e[sd])? (the )?(release|version( number)?)\W*(v?\d[\w.]*)?$/i,
  /\bfix(e[sd]|ing)? (the |some |a |failing |flaky |broken )*(unit ?)?tests?\b/i,
];
const FAULT =
  /\b(fix(e[sd]|ing)?|(bug|hot)fix(es)?|bugs?|crash(e[sd])?|regression|broken|incorrect(ly)?|wrong(ly)?|repair(ed|s)?|work ?around|leaks?|deadlock|segfault)\b|^(avoid|prevent|correct)\b/i;
const NEW_WORK =
  /^\W*(feat(ure)?|add(s|ed|ing)?|support|implement\w*|introduce\w*|refactor\w*|rename\w*|clean\w*|drop|deprecate\w*|perf|optimi[sz]e\w*)\b/i;
const BUG_LABEL = /\b(bug|bugfix|defect|regression|crash)\b/i;
const OTHER_LABEL = /\b(enhancement|feature|documentation|docs|question|dependencies|not.a.bug)\b/i;
const REFERENCE =
  /\b(?:(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|targets?|see):? ?)?(?:(?:issue[ _]?#?|gh-)\d+)|(?:\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? ?)?#\d+|\(fixes \d+\)/gi;

export function isSourceFile(path: string): boolean {
  return !NOT_SOURCE.some((pattern) => pattern.test(path));
}

/** A message without its issue numbers and the punctuation that they leave behind. */
export function withoutReferences(text: string): string {
  return text
    .replace(/ \((?:\w+ )?issue ?#?\d+\)/gi, "")
    .replace(REFERENCE, "")
    .replace(/ \([\s,;]*\)/g, "")
    .replace(/\s+/g, " ")
    .replace(/^[\s:;,*-]+|[\s.,;:]{1,20}$/g, "")
    .replace(/^\(([^()]*)\)$/, "$1");
}

export function isFix(commit: Commit, tickets: Ticket[]): boolean {
  const sourceFiles = commit.files.filter(isSourceFile).length;
  if (commit.parents.length !== 1 || sourceFiles === 0 || sourceFiles > MAX_FIX_FILES) return false;
  if (HOUSEKEEPING.some((pattern) => pattern.test(commit.subject))) return false;

  const labels = tickets.flatMap((ticket) => ticket.labels ?? []).map(({ name }) => name);
  if (labels.some((label) => BUG_LABEL.test(label) && !OTHER_LABEL.test(label))) return true;
  if (labels.some((label) => OTHER_LABEL.test(label))) return false;

  // "Fixes #12" closes feature requests too, so it counts only where the rest is not new work.
  const subject = withoutReferences(commit.subject);
  if (NEW_WORK.test(subject)) return /\b(fix|workaround) for\b|\bto fix\b/i.test(subject);
  return FAULT.test(subject) || closedNumbers(`${commit.subject}\n${commit.body}`).length > 0;
}
