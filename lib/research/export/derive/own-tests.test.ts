import { expect, test } from "vitest";
import { hasOwnTests } from "./own-tests";

const starter = "def add(a, b):\n    pass\n\nassert add(1, 1) == 2\n";

test.each([
  "assert add(2, 2) == 4",
  "if True: assert(add(0, 0) == 0)",
  "def test_add():\n    print(add(1, 2))",
  "class AddCase(unittest.TestCase):\n    pass",
  "np.testing.assert_allclose(add(1, 2), 3)",
  'def sub(a, b):\n    """\n    >>> sub(2, 1)\n    1\n    """',
  'print("#"); assert add(3, 3) == 6',
])("counts %j", (added) => {
  expect(hasOwnTests(starter, starter + added)).toBe(true);
});

test.each([
  "",
  "print(add(2, 2))",
  "# assert add(2, 2) == 4",
  '"""\nassert add(2, 2) == 4\n"""',
  'print("assert_equal(1, 1)")',
  "assertion = 1",
  "def testimony():\n    pass",
  "if True:\n    assert add(1,1)==2",
])("does not count %j", (added) => {
  expect(hasOwnTests(starter, starter + added)).toBe(false);
});
