import { expect, test } from "vitest";
import { inFolder } from "@/lib/base/shared/file-tree";
import { shopFiles } from "../project.fixture";
import { importFolder } from "./import-folder";
import { projectPackages } from "./project-packages";
import { EXERCISE, listed, MEAN, PROJECT } from "./sources.fixture";
import { stubFunctions } from "./stub-functions";

/** Everything up to the steps that need Python. */
async function read(tree, name = "sample") {
  const all = { tasks: {}, failures: [], warnings: [] };
  const results = importFolder(name, listed(tree), {
    finishProject: async ({ id, ...project }) => ({ tasks: { [id]: project }, failures: [] }),
    finishTask: async (id, files) => ({ tasks: { [id]: { files } }, failures: [] }),
  });
  for await (const { tasks, failures, warnings = [] } of results) {
    Object.assign(all.tasks, tasks);
    all.failures.push(...failures.map(({ error }) => error));
    all.warnings.push(...warnings);
  }
  return all;
}

test("an exercise's tests are visible, read-only and hidden, and its docs are the statement", async () => {
  const { tasks, warnings } = await read(EXERCISE, "egg-box");
  expect(tasks["egg-box"].settings).toEqual({
    title: "Egg box",
    entry: "egg_box.py",
    readOnly: ["sizes.py", "egg_box_test.py"],
  });
  expect(tasks["egg-box"].files).toEqual({
    "statement.md":
      "# Introduction\n\nHens lay eggs.\n\n# Instructions\n\nCount boxes.\n\n> **Note**\n>\n> A box holds six.\n\nReturn an `int`.\n",
    "starter/egg_box.py": EXERCISE["egg_box.py"],
    "starter/sizes.py": EXERCISE["sizes.py"],
    "starter/egg_box_test.py": EXERCISE["egg_box_test.py"],
    "tests/egg_box_test.py": EXERCISE["egg_box_test.py"],
    "solution/egg_box.py": EXERCISE[".meta/example.py"],
  });
  expect(warnings).toEqual(["egg-box: ignored .meta/tests.toml."]);
});

test("a folder may hold every kind at any depth, and one that fails does not hold up the others", async () => {
  const { ".meta/example.py": _example, ...unsolved } = EXERCISE;
  const { tasks, failures, warnings } = await read({
    LICENSE: "",
    ...inFolder(unsolved, "practice/broken"),
    ...inFolder(EXERCISE, "practice/egg-box"),
    ...inFolder(PROJECT, "My project"),
    ...inFolder(shopFiles(), "Shop"),
    ...inFolder(EXERCISE, "spare/egg-box"),
  });
  expect(Object.keys(tasks)).toEqual(["my-project", "Shop", "egg-box"]);
  expect(failures).toEqual([
    "broken/.meta/config.json lists .meta/example.py, which does not exist.",
    'An earlier folder in sample has the id "egg-box".',
  ]);
  expect(warnings).toEqual(expect.arrayContaining(["sample: ignored LICENSE.", "my-project: ignored .env."]));
});

const STUB = { "src/stats/mean.py": "" };
test.each([
  ["inside it", { ...PROJECT, ...STUB, "solution/src/stats/mean.py": MEAN }],
  ["without its folders", { ...PROJECT, ...STUB, "solution/mean.py": MEAN }],
  ["as a whole copy", { ...PROJECT, ...STUB, ...inFolder(PROJECT, "solution") }],
  ["beside it", { ...inFolder({ ...PROJECT, ...STUB }, "averages"), "solution/src/stats/mean.py": MEAN }],
])("a project's solution may lie %s", async (_where, tree) => {
  const { settings, files } = (await read(tree)).tasks.sample;
  expect(settings).toEqual({ title: "Averages", readOnly: ["conftest.py", "tests"] });
  expect(files).toEqual({
    "statement.md": PROJECT["README.md"],
    "starter/conftest.py": PROJECT["conftest.py"],
    "starter/src/stats/__init__.py": "",
    "starter/src/stats/mean.py": "",
    "starter/tests/test_mean.py": PROJECT["tests/test_mean.py"],
    "tests/test_mean.py": PROJECT["tests/test_mean.py"],
    "solution/src/stats/mean.py": MEAN,
  });
});

test("tests inside a package still import from it once they are in tests/", async () => {
  const { tasks, warnings } = await read({
    "stats/__init__.py": "",
    "stats/tests/test_mean.py": "from ..mean import mean\n",
  });
  expect(tasks.sample.files["tests/test_mean.py"]).toBe("from stats.mean import mean\n");
  expect(warnings).toEqual([expect.stringContaining("sample has no README")]);
});

test.each([
  [{ "main.py": "" }, "sample has no pytest tests"],
  [{ "main.py": "", "a/test_x.py": "1", "b/test_x.py": "2" }, "would both become tests/test_x.py"],
  [{ ...EXERCISE, ".meta/config.json": "{" }, "sample/.meta/config.json is not valid JSON"],
  [{ ".meta/config.json": '{"files": {"solution": ["a.go"], "test": ["a_test.go"]}}' }, "Python track"],
])("a folder that cannot be a task says why (%#)", async (tree, message) => {
  expect((await read(tree)).failures).toEqual([expect.stringContaining(message)]);
});

test("a derived starter keeps everything but the bodies of functions", () => {
  const lines = (...parts) => `${parts.join("\n")}\n`;
  const kept = [
    'TEXT = """',
    "def not_code():",
    '    return 1"""',
    "class Shape:",
    "    def name(self): ...",
    "    @property",
  ];
  const header = [
    "    async def area(self, unit: str = ':',",
    "    ) -> dict[str, int]:",
    '        """Its area."""',
  ];
  const source = lines(
    ...kept,
    ...header,
    "# Width first",
    "        return (1,",
    "2)",
    "",
    "def one(): return 1",
  );
  expect(stubFunctions(source)).toBe(
    lines(
      ...kept,
      ...header,
      "        raise NotImplementedError",
      "",
      "def one():",
      "    raise NotImplementedError",
    ),
  );
});

test("packages come from requirements.txt and from imports", () => {
  const entry = (file_name, module) => ({ file_name, sha256: "", depends: [], imports: [module] });
  const catalogue = {
    packages: {
      numpy: entry("numpy-2.2.5-cp313-cp313-wasm32.whl", "numpy"),
      pandas: entry("pandas-2.3.2-cp313-cp313-wasm32.whl", "pandas"),
      parser: entry("parser-1.0-py3-none-any.whl", "parser"),
    },
  };
  const files = { "starter/main.py": "import pandas, parser\n", "starter/parser.py": "" };
  const packagesFor = (requirements) => projectPackages(catalogue, { id: "x", files, requirements });
  expect(
    packagesFor(
      "# Ours\nTabulate[wide] == 0.9.0 \\\n  --hash=sha256:00\nnumpy==1.26\npytest>=8\nruff\n-e .\n",
    ),
  ).toEqual({
    packages: ["tabulate==0.9.0", "numpy", "pandas"],
    warnings: [
      expect.stringContaining("Pyodide's version 2.2.5 is used instead"),
      'x/requirements.txt: "ruff" is ignored.',
      'x/requirements.txt: "-e ." is ignored.',
    ],
  });
  expect(() => packagesFor("tabulate>=0.9")).toThrow('"tabulate>=0.9" needs an exact version');
});
