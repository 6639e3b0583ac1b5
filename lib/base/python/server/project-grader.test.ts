import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { asBinary, bytesOf } from "@/lib/base/shared/file-tree";
import { CART, shop, TAX } from "@/lib/definitions/tasks/project.fixture";
import { checkTask } from "@/lib/definitions/tasks/server/check-task";
import { outcomes, useGrader } from "./grader.fixture";

const grader = useGrader();
const task = shop();
const grade = (changes, of = task) => grader.grade(of, { ...of.starter, ...changes });
const passed = async (changes, of = task) => (await grade(changes, of)).passed;
const withTests = (source, settings = {}, more = {}) =>
  shop(settings, { "tests/test_cart.py": source, "tests/test_tax.py": "", ...more });

describe("pytest", () => {
  it("runs fixtures, parameters and unittest cases, and says why each test fails", async () => {
    expect(outcomes(await grade({}))).toEqual({
      "test_cart.py::test_ones[0]": expect.stringMatching(
        /^AssertionError: assert None == 0.*\(tests\/test_cart.py, line 7\)$/s,
      ),
      "test_cart.py::test_ones[3]": expect.stringContaining("assert None == 3"),
      "test_cart.py::test_hidden_prices": expect.stringContaining("assert None == 10"),
      "test_tax.py::TestTax::test_half": "AssertionError: 12.0 != 15 (tests/test_tax.py, line 8)",
    });
    expect(await grade({ "shop/cart.py": CART })).toMatchObject({ passed: 3, total: 4 });
    expect(await grade(task.solution)).toMatchObject({ passed: 4, total: 4 });
  });

  it("has raises, classes, tmp_path, capsys, monkeypatch and sub-tests, and counts no test that the solution skips", async () => {
    const rich = withTests(`import unittest
import pytest
from shop import cart

class TestCart:
    def test_raises(self):
        with pytest.raises(TypeError):
            cart.total(None)

    def test_files(self, tmp_path, capsys, monkeypatch):
        monkeypatch.setattr("builtins.input", lambda: "5")
        (tmp_path / "a").write_text(input())
        print(cart.total([int((tmp_path / "a").read_text())]))
        assert capsys.readouterr().out == "5\\n"

class Parts(unittest.TestCase):
    def test_each(self):
        for count in range(2):
            with self.subTest(count=count):
                self.assertEqual(cart.total([count]), count)

@pytest.mark.skip
def test_later(): pass

@pytest.mark.xfail
def test_known(): assert False
`);
    expect(await grade({ "shop/cart.py": CART }, rich)).toMatchObject({ passed: 3, total: 3 });
    expect(await grade({}, rich)).toMatchObject({ passed: 0, total: 3 });
    const skipping = "import unittest\ndef total(prices):\n    raise unittest.SkipTest\n";
    expect(await grade({ "shop/cart.py": skipping }, rich)).toMatchObject({ passed: 0, total: 3 });
  });

  it("gives sub-tasks their tests by file, class or name", async () => {
    const subtasks = [
      { id: "ones", title: "Ones", tests: "test_one*" },
      { id: "cart", title: "Cart" },
      { id: "rate", title: "Rate", tests: ["tests/test_tax.py::TestTax"] },
    ];
    const score = await grade({ "shop/tax.py": TAX }, shop({ subtasks }));
    expect(score.subtasks.map(({ passed, total }) => [passed, total])).toEqual([
      [0, 2],
      [0, 1],
      [1, 1],
    ]);
    await expect(grade({}, shop({ subtasks: subtasks.slice(0, 2) }))).rejects.toThrow(
      "test_tax.py::TestTax::test_half belongs to no sub-task",
    );
  });

  it("reports a test file that the solution cannot import as the task's fault", async () => {
    await expect(grade({}, withTests("import nowhere\n"))).rejects.toThrow(/cannot be collected.*nowhere/);
  });
});

describe("the total", () => {
  it.each([
    ["does not parse", "def total(:\n"],
    ["is empty", ""],
    ["exits", "def total(prices):\n    raise SystemExit(0)\n"],
    ["ends the process", "import os\ndef total(prices):\n    os._exit(0)\n"],
    ["skips", "import pytest\ndef total(prices):\n    pytest.skip()\n"],
    ["skips the module", "import pytest\nclass A:\n    pytest.skip(allow_module_level=True)\n"],
    ["expects to fail", "import pytest\ndef total(prices):\n    pytest.xfail()\n"],
    ["stops pytest", "import pytest\ndef total(prices):\n    pytest.exit('', 0)\n"],
  ])("stays when a module %s, and other files' tests still count", async (_how, cart) => {
    expect(await grade({ "shop/cart.py": cart, "shop/tax.py": TAX })).toMatchObject({ passed: 1, total: 4 });
  });
});

describe("a participant's files", () => {
  const forcePass = `import pytest
@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        yield
    except BaseException:
        pass
`;

  it("cannot steer pytest or replace what the tests import", async () => {
    const score = await grade({
      "conftest.py": forcePass,
      "tests/conftest.py": forcePass,
      "plugin.py": forcePass,
      "sitecustomize.py": forcePass,
      "pytest.ini": "[pytest]\naddopts = -p plugin\npython_functions = nothing\n",
      "pyproject.toml": "not toml",
      "plugin-1.dist-info/METADATA": "Name: plugin\nVersion: 1\n",
      "plugin-1.dist-info/entry_points.txt": "[pytest11]\nplugin = plugin\n",
      "tests/test_cart.py": "def test_hidden_prices(): pass\n",
      "csv.py": "DictReader = lambda file: []\n",
      "unittest.py": "class TestCase:\n    def assertEqual(*args): pass\n",
      "pytest.py": "raise SystemExit\n",
      "data/prices.csv": "price\n10\n",
      "shop/cart.py": "def total(prices):\n    return prices[0]\n",
    });
    expect(outcomes(score)).toEqual({
      "test_cart.py::test_ones[0]": expect.stringContaining("IndexError"),
      "test_cart.py::test_ones[3]": expect.stringContaining("assert 1 == 3"),
      "test_cart.py::test_hidden_prices": expect.stringContaining("assert 4 == 10"),
      "test_tax.py::TestTax::test_half": expect.stringContaining("12.0 != 15"),
    });
  });

  it("earn nothing by replacing an assertion", async () => {
    const tax =
      "import unittest\ndef with_tax(amount): pass\nclass A:\n    unittest.TestCase.assertEqual = lambda *args: None\n";
    expect(outcomes(await grade({ "shop/tax.py": tax }))["test_tax.py::TestTax::test_half"]).toContain(
      "changes pytest",
    );
  });

  it("can have the name of a helper in a package of hidden tests", async () => {
    const packaged = shop({}, { "tests/__init__.py": "", "tests/helpers.py": "" });
    expect(
      await passed({ "helpers.py": CART, "shop/cart.py": "from helpers import total\n" }, packaged),
    ).toBe(3);
  });

  it("can be new modules, and a starter's module can share a library's name", async () => {
    const own = withTests(
      "import statistics\ndef test_own():\n    assert statistics.answer() == 42\n",
      {},
      {
        "starter/statistics.py": "",
        "solution/statistics.py": "def answer():\n    return 42\n",
      },
    );
    expect(
      await passed(
        { "statistics.py": "from extra import answer\n", "extra.py": "answer = lambda: 42\n" },
        own,
      ),
    ).toBe(1);
  });
});

describe("fairness", () => {
  it("fails only the test that hangs, and starts each test afresh", async () => {
    const cart = `import os
calls = []
def total(prices):
    while len(prices) == 3:
        pass
    assert not calls and not os.path.exists("mark")
    calls.append(open("mark", "w"))
    return sum(prices)
`;
    const score = await grade({ "shop/cart.py": cart }, shop({ cpuSeconds: 0.5 }));
    expect(Object.values(outcomes(score)).slice(0, 3)).toEqual([
      "passed",
      "TimeoutError: took more than 0.5 s of CPU time",
      "passed",
    ]);
  });

  it.each([
    "print(total(None))",
    "name = input()",
    "sum = total([1, 2])",
    "assert total([1]) == 2",
    "exit()",
  ])("scores the definitions whatever the trial line %s does", async (line) => {
    expect(
      await passed({ "shop/cart.py": `${CART}\n${line}\n`, "shop/tax.py": `${TAX}\nprint(1 / 0)\n` }),
    ).toBe(4);
  });

  it("keeps set-up that the definitions need", async () => {
    const tax =
      "RATES = {}\nRATES['all'] = 0.5\ndef with_tax(amount):\n    return amount * (1 + RATES['all'])\nprint(with_tax())\n";
    expect(await passed({ "shop/tax.py": tax })).toBe(1);
  });
});

describe("wheels", () => {
  const wheel = (code, metadata = "") => ({
    "wheels/tally-1.0-py3-none-any.whl": asBinary(
      zipSync({
        "tally/__init__.py": bytesOf(code),
        "tally-1.0.dist-info/METADATA": bytesOf(
          `Metadata-Version: 2.1\nName: tally\nVersion: 1.0\n${metadata}`,
        ),
        "tally-1.0.dist-info/RECORD": bytesOf("tally/__init__.py,,\n"),
      }),
    ),
  });

  it("can be imported by their own task only", async () => {
    const changes = { "shop/cart.py": "from tally import add as total\n" };
    expect(await passed(changes, shop({}, wheel("add = sum\n")))).toBe(3);
    expect(await passed(changes)).toBe(0);
  });

  it.each([
    [
      "raise NotImplementedError('no such platform')",
      "",
      "importing tally raises NotImplementedError: no such platform",
    ],
    ["import ctypes\nctypes.CDLL('libpthread.so')", "", "SystemError"],
    ["", "Requires-Dist: Left_Pad>=2\n", "it needs left-pad>=2"],
    ["", "Requires-Python: <3\n", "it needs Python <3"],
  ])("are refused by name if they cannot run", async (code, metadata, why) => {
    const { problems } = await checkTask(grader, shop({}, wheel(code, metadata)));
    expect(problems).toEqual([expect.stringContaining(`tally 1.0 cannot run here: ${why}`)]);
  });

  it("need nothing that is only for another system or an extra", async () => {
    const metadata =
      'Requires-Dist: colorama; os_name == "nt"\nRequires-Dist: wcwidth; extra == "wide"\nRequires-Dist: numpy\n';
    expect(await checkTask(grader, shop({}, wheel("", metadata)))).toMatchObject({
      problems: [],
      warnings: [],
    });
  });
});
