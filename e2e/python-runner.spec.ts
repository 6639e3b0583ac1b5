import { expect, type Page, test } from "@playwright/test";
import { MAX_OUTPUT_CHARACTERS } from "@/lib/base/python/output";
import { type RunResult, textOn } from "@/lib/base/python/run-result";
import { PLAIN_HOST, serveRunnerPage } from "./runner-page.fixture";

test.describe.configure({ mode: "serial", timeout: 180_000 });

interface Script {
  timeLimitSeconds?: number;
  packages?: string[];
  /** Lines to give `input()`. When they run out, Stop is pressed. Without them there is no input. */
  answers?: (string | null)[];
  /** Stop is pressed once this has been printed. */
  stopOn?: string;
}

declare global {
  interface Window {
    python: typeof import("@/lib/base/python/browser/runner");
    runner: import("@/lib/base/python/browser/runner").Runner;
  }
}

let site: Awaited<ReturnType<typeof serveRunnerPage>>;
let page: Page;

test.beforeAll(async () => {
  site = await serveRunnerPage();
});
test.afterAll(() => site.close());

/** Also checks that what was streamed is what the result holds. */
async function run(
  code: string,
  script: Script = {},
): Promise<RunResult & { stdout: string; stderr: string }> {
  const { result, streamed } = await page.evaluate(
    async ([code, { timeLimitSeconds = 60, packages, answers, stopOn }]) => {
      let streamed = "";
      const result = await window.runner.run(code, {
        timeLimitSeconds,
        packages,
        onOutput({ text }) {
          streamed += text;
          if (stopOn && streamed.includes(stopOn)) window.runner.stop();
        },
        onInput:
          answers && (async () => (answers.length > 0 ? answers.shift() : new Promise(window.runner.stop))),
      });
      return { result, streamed };
    },
    [code, script] as const,
  );
  expect(streamed).toBe(result.output.map(({ text }) => text).join(""));
  return { ...result, stdout: textOn("stdout", result.output), stderr: textOn("stderr", result.output) };
}

const ready = (...packages: string[]) => page.evaluate((packages) => window.runner.ready(packages), packages);
const create = () =>
  page.evaluate(
    (workerUrl) => void Object.assign(window, { runner: window.python.createRunner({ workerUrl }) }),
    site.workerUrl,
  );

function stopTests() {
  test("Stop ends a loop, a sleep or a print flood, and the next run works", async () => {
    const stubborn = "while True:\n  try:\n    while True: pass\n  except BaseException: pass";
    // With the page's timers held, no worker can be killed. So each of these has to end by itself.
    const timers = await page.evaluateHandle(() => {
      const real = { setTimeout };
      Object.assign(window, { setTimeout: () => 0 });
      return real;
    });
    for (const code of [
      "while True: pass",
      stubborn,
      "import time; time.sleep(1000)",
      "while True: print(1)",
    ]) {
      expect(await run(`print("go")\n${code}`, { stopOn: "go" })).toMatchObject({
        outcome: "stopped",
        error: null,
      });
    }
    await timers.evaluate((real) => void Object.assign(window, real));
    expect((await run("print(1)")).stdout).toBe("1\n");
  });

  test("input() prompts, and the program carries on as if it had waited", async () => {
    const code = `import random, time
secret = (random.random(), time.time())
with open("log", "a") as log: log.write("once")
print(secret)
name = input("Name? ")
print(secret, name, input("Age? "), open("log").read())`;
    const { output, outcome } = await run(code, { answers: ["Zoë 😀", "30"] });
    const secret = output[0].text.split("\n")[0];
    expect(outcome).toBe("ok");
    expect(output).toEqual([
      { channel: "stdout", text: `${secret}\nName? ` },
      { channel: "stdin", text: "Zoë 😀\n" },
      { channel: "stdout", text: "Age? " },
      { channel: "stdin", text: "30\n" },
      { channel: "stdout", text: `${secret} Zoë 😀 30 once\n` },
    ]);
    expect((await run("input()", { answers: [] })).outcome).toBe("stopped");
    expect((await run("input()")).error?.type).toBe("EOFError");
    expect(
      (await run("import sys; print(sys.stdin.read().split())", { answers: ["a", "b", null] })).stdout,
    ).toBe("['a', 'b']\n");
  });
}

test.describe("on a secure origin", () => {
  test.beforeAll(async ({ browser }) => {
    page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${site.port}/`);
  });
  test.afterAll(() => page.close());

  test("a failed download says why, and loading can be tried again", async () => {
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await create();
    await expect(ready("sympy")).rejects.toThrow("interject install-packages sympy");
    await create();
    site.state.requests.length = 0;
    site.state.failing = /worker\.js/;
    await expect(ready()).rejects.toThrow("could not be downloaded");
    site.state.failing = /plain/;
    expect(await run("print(1)")).toMatchObject({
      outcome: "crashed",
      stderr: expect.stringContaining("503"),
    });
    Object.assign(site.state, { failing: null, replaced: /\.wasm/ });
    await expect(ready()).rejects.toThrow("damaged");
    site.state.replaced = null;
    await ready();
    expect((await run("print(1)")).stdout).toBe("1\n");
  });

  test("numpy loads once a program mentions it, and other programs run even if that fails", async () => {
    const sum = "import numpy as np\nprint(np.arange(4).sum())";
    expect(site.state.requests.filter((url) => url.includes("numpy"))).toEqual([]);
    site.state.failing = /numpy/;
    expect(await run(sum)).toMatchObject({ outcome: "crashed", stderr: expect.stringContaining("503") });
    expect((await run("print(1)")).stdout).toBe("1\n");
    site.state.failing = null;
    expect((await run(sum)).stdout).toBe("6\n");
  });

  test("a task can import only its own packages", async () => {
    expect((await run("import numpy, six", { packages: ["six"] })).outcome).toBe("ok");
    expect((await run("import numpy, six", { packages: [] })).error?.message).toBe(
      "No module named 'six' in this task",
    );
  });

  test("each run starts clean", async () => {
    await run("import math, numpy\ndef f(): pass\nmath.pi = numpy.pi = 3\nopen('left.py', 'w').close()");
    expect((await run("f()")).error?.type).toBe("NameError");
    const code = "import math, numpy, os\nprint(math.pi == numpy.pi > 3, os.listdir())";
    expect((await run(code)).stdout).toBe("True ['main.py']\n");
    const chance = "import random, numpy\nprint(random.random(), numpy.random.rand())";
    const [first, second] = [await run(chance), await run(chance)].map(({ stdout }) => stdout.split(" "));
    expect(first.filter((value) => second.includes(value))).toEqual([]);
  });

  test("a traceback shows only the participant's lines", async () => {
    const code = "import json\ntry:\n    json.loads('{')\nexcept ValueError:\n    json.dumps({1j})";
    const { error, stderr } = await run(code);
    expect(error).toEqual({
      type: "TypeError",
      message: "Object of type set is not JSON serializable",
      line: 5,
    });
    expect(stderr.match(/File .*?line \d+/g)).toEqual(['File "main.py", line 3', 'File "main.py", line 5']);
    expect((await run("x = 1\ndef f(:")).error).toMatchObject({ type: "SyntaxError", line: 2 });
    expect((await run("class A:\n  __repr__ = lambda self: repr(self)\nprint(A())")).error?.type).toBe(
      "RecursionError",
    );
  });

  test("recursion reaches Python's usual depth, and runaway recursion has a traceback", async () => {
    const cached = "from functools import cache\n@cache\ndef f(n): return n and f(n - 1) + 1\n";
    expect((await run(`${cached}print(f(980), f.cache_info().misses)`)).stdout).toBe("980 981\n");
    expect((await run(`${cached}f(1100)`)).error).toMatchObject({ type: "RecursionError", line: 3 });
    const setter = "class A:\n  @property\n  def x(self): pass\n  @x.setter\n  def x(self, v): self.x = v\n";
    expect((await run(`${setter}A().x = 1`)).error).toMatchObject({ type: "RecursionError", line: 5 });
    const caught = "for _ in 'ab':\n  try: A().x = 1\n  except RecursionError: print('caught')";
    expect((await run(setter + caught)).stdout).toBe("caught\ncaught\n");
  });

  test("a missing package is said to be unavailable", async () => {
    for (const code of ["import sqlite3", "import scipy", "import zoneinfo\nzoneinfo.ZoneInfo('UTC')"]) {
      const { stderr } = await run(code);
      expect(stderr).toContain("not available in this task");
      expect(stderr).not.toMatch(/pyodide/i);
    }
  });

  test("unittest.main() and exit behave as in a terminal", async () => {
    const suite = (value: number) =>
      `import unittest\nclass T(unittest.TestCase):\n  def test(self): self.assertEqual(1, ${value})\nunittest.main()`;
    expect(await run(suite(1))).toMatchObject({
      outcome: "ok",
      stderr: expect.stringMatching(/Ran 1 test.*OK/s),
    });
    expect(await run(suite(2))).toMatchObject({
      outcome: "error",
      stderr: expect.stringContaining("1 != 2"),
    });
    expect((await run("exit()")).outcome).toBe("ok");
    expect(await run("raise SystemExit('Bad')")).toMatchObject({ outcome: "error", stderr: "Bad\n" });
  });

  test("endless printing is capped, and the time limit names the line", async () => {
    const result = await run("x = 0\nwhile True: print('x' * 99)", { timeLimitSeconds: 1 });
    expect(result).toMatchObject({ outcome: "time_limit", truncated: true, error: { line: 2 } });
    expect(result.stdout).toHaveLength(MAX_OUTPUT_CHARACTERS);
    expect(result.stderr).toContain("time limit of 1 s");
    expect(await run("print('é' * 6_000_000)")).toMatchObject({ outcome: "ok", truncated: true });
  });

  test("waiting for input does not count toward the time limit", async () => {
    const outcome = await page.evaluate(async () => {
      // The limit is kept on a worker's clock, which cannot be faked, so the participant really is this slow.
      const onInput = () => new Promise<string>((resolve) => setTimeout(resolve, 2200, "late"));
      return (await window.runner.run("input()", { timeLimitSeconds: 1, onOutput() {}, onInput })).outcome;
    });
    expect(outcome).toBe("ok");
  });

  test("Python reaches neither the server nor the page's storage", async () => {
    const before = site.state.requests.length;
    const url = `http://127.0.0.1:${site.port}/api/probe`;
    const bridge = "[m for m in __import__('time').sleep.__globals__['retired'] if hasattr(m, 'to_js')]";
    for (const [code, type] of [
      ["from js import fetch, indexedDB", "ModuleNotFoundError"],
      ["import pyodide.http", "ModuleNotFoundError"],
      [`import urllib.request; urllib.request.urlopen("${url}")`, "URLError"],
      [`${bridge}[0].to_js([])`, "SystemError"],
    ]) {
      expect((await run(code)).error?.type, code).toBe(type);
    }
    // Behind that stands the workers' content security policy.
    for (const worker of page.workers()) {
      const status = await worker.evaluate((url) => {
        const request = new XMLHttpRequest();
        request.open("GET", url);
        request.send();
        return new Promise((resolve) => request.addEventListener("loadend", () => resolve(request.status)));
      }, url);
      expect(status).toBe(0);
    }
    expect(site.state.requests.slice(before)).toEqual([]);
  });

  stopTests();
});

test.describe("over plain HTTP, offline once loaded", () => {
  test.beforeAll(async ({ playwright, launchOptions }) => {
    const args = [`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`];
    page = await (await playwright.chromium.launch({ ...launchOptions, args })).newPage();
    await page.goto(`http://${PLAIN_HOST}:${site.port}/`);
    expect(await page.evaluate(() => typeof SharedArrayBuffer)).toBe("undefined");
    await create();
    await ready("numpy");
    site.state.failing = /./;
    await page.context().setOffline(true);
  });
  test.afterAll(() => page.context().browser()?.close());

  stopTests();

  test("a program stuck in C is killed, by Stop or by the time limit, and the next run works", async () => {
    const stuck = "print('go')\nsum(range(10**12))";
    expect(await run(stuck, { stopOn: "go" })).toMatchObject({ outcome: "stopped", stdout: "go\n" });
    expect(await run(stuck, { timeLimitSeconds: 0.5 })).toMatchObject({
      outcome: "time_limit",
      stdout: "go\n",
    });
    expect((await run("import numpy\nprint(numpy.ones(2).sum())")).stdout).toBe("2.0\n");
  });
});
