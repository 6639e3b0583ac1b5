import { expect, test } from "vitest";
import { carryOver } from "./carry-over";

test("their files replace the next starter's, apart from tests that they left alone", () => {
  const began = { "cart.py": "old", "gone.py": "old", "test_a.py": "old", "test_b.py": "old" };
  const final = { "cart.py": "old", "test_a.py": "old", "test_b.py": "theirs" };
  const starter = {
    "cart.py": "new",
    "gone.py": "new",
    "test_a.py": "new",
    "test_b.py": "new",
    "tax.py": "new",
  };
  expect(carryOver({ began, final }, { starter, readOnly: [] })).toEqual({
    "cart.py": "old",
    "tax.py": "new",
    "test_a.py": "new",
    "test_b.py": "theirs",
  });
});
