import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import { bytesOf, type Tree } from "@/lib/base/shared/file-tree";
import type { FolderFile } from "../read-task";

/** A folder that lasts as long as the test file. */
export function useScratch(): (...parts: string[]) => string {
  const folder = mkdtempSync(path.join(os.tmpdir(), "tasks-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (...parts) => path.join(folder, ...parts);
}

export function listed(tree: Tree): FolderFile[] {
  return Object.entries(tree).map(([path, content]) => {
    const bytes = bytesOf(content);
    return { path, size: bytes.length, read: async () => bytes };
  });
}

export const EXERCISE = {
  ".meta/config.json": JSON.stringify({
    files: { solution: ["egg_box.py"], test: ["egg_box_test.py"], example: [".meta/example.py"] },
  }),
  ".meta/example.py": "def boxes(eggs):\n    return -(-eggs // 6)\n",
  ".meta/tests.toml": "",
  ".docs/introduction.md": "# Introduction\n\nHens lay eggs.\n",
  ".docs/instructions.md": "# Instructions\n\nCount boxes.\n\n~~~~exercism/note\nA box holds six.\n~~~~\n",
  ".docs/instructions.append.md": "# Instructions append\n\nReturn an `int`.\n",
  "egg_box.py": "def boxes(eggs):\n    pass\n",
  "sizes.py": "FULL = 6\n",
  "egg_box_test.py":
    "import unittest\n\nfrom egg_box import boxes\nfrom sizes import FULL\n\n\nclass EggBoxTest(unittest.TestCase):\n    def test_full(self):\n        self.assertEqual(boxes(FULL), 1)\n\n    def test_one_over(self):\n        self.assertEqual(boxes(FULL + 1), 2)\n",
};

export const MEAN = 'def mean(values):\n    """The average."""\n    return sum(values) / len(values)\n';
export const PROJECT = {
  "README.md": "# Averages\n\nFinish `mean`.\n",
  "requirements.txt": "pytest==8.0.0\n",
  ".env": "KEY=secret\n",
  "conftest.py": "import pytest\n\n\n@pytest.fixture\ndef values():\n    return [1, 2, 6]\n",
  "src/stats/__init__.py": "",
  "src/stats/mean.py": MEAN,
  "tests/test_mean.py":
    "from stats.mean import mean\n\n\ndef test_mean(values):\n    assert mean(values) == 3\n",
};

export const HUMANEVAL = {
  task_id: "HumanEval/7",
  prompt:
    '\n\ndef last_word(text: str) -> str:\n    """ Return the last word.\n    >>> last_word("a b")\n    \'b\'\n    """\n',
  entry_point: "last_word",
  canonical_solution: "    return text.split()[-1]\n",
  test: "\n\nMETADATA = {\n    'author': 'us'\n}\n\n\ndef check(candidate):\n    assert True, 'A placeholder'\n    assert candidate('a') == 'a'\n    assert candidate('''a\n    b''') == (\n'b')\n",
};

export const MBPP = {
  task_id: 12,
  text: "Write a function to find the length of a pair.",
  code: "import math\r\nclass Pair:\r\n\tdef __init__(self, x, y): self.x, self.y = x, y\r\ndef square(n): return n * n\r\ndef length(pair, scale={'by': 1}) : # Euclid\r\n\treturn math.sqrt(square(pair.x) + square(pair.y))",
  test_setup_code: "",
  test_list: ["assert length(Pair(3, 4)) == 5", "assert length(Pair(1, 1)) == math.sqrt(2)"],
  challenge_test_list: [],
};
