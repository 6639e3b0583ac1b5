const STRING_OR_COMMENT =
  /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|#.*/g;
const DOCTEST_EXAMPLE = /^[ \t]*>>> \S/;

const TEST_SIGNS = [
  /(?:^|[:;] ?)assert\b/,
  /^(?:async )?def (?:test|run_tests?)(?:_\w*|[A-Z\d]\w*|s)? ?\(/,
  /^class \w+ ?\((?:unittest\.)?TestCase\)/,
  /\b(?:assert_\w+|assert[A-Z]\w*|pytest\.raises) ?\(/,
];

/**
 * Whether the code has a test that the starter lacks: an assertion, a test function or class, or a doctest
 * example. Printing a result to look at it does not count, nor does a test in a comment or a string.
 */
export function hasOwnTests(starter: string, code: string): boolean {
  const given = new Set(testLines(starter));
  return testLines(code).some((line) => !given.has(line));
}

/** Without white space, so that a starter's test is still the starter's after it was indented or reformatted. */
function testLines(source: string): string[] {
  const written = source.split("\n");
  const bare = source.replace(STRING_OR_COMMENT, (found) => found.replace(/[^\n]+/g, "")).split("\n");
  return written
    .filter((line, index) => {
      const statement = (bare[index] ?? "").trim().replace(/\s+/g, " ");
      return DOCTEST_EXAMPLE.test(line) || TEST_SIGNS.some((sign) => sign.test(statement));
    })
    .map((line) => line.replace(/\s+/g, ""));
}
