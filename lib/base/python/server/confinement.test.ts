import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import os from "node:os";
import path from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { createGrader } from "./grader";
import { outcomes, taskWith, useGrader } from "./grader.fixture";
import { confinementFlags } from "./python-process";

// Everything that these tests reach for is their own: one folder and one loopback listener.
const folder = mkdtempSync(path.join(os.tmpdir(), "confinement-"));
const secret = path.join(folder, "secret.txt");
const marker = path.join(folder, "marker");
let connections = 0;
const listener = createServer((socket) => {
  connections += 1;
  socket.destroy();
});
const port = () => (listener.address() as AddressInfo).port;

beforeAll(async () => {
  writeFileSync(secret, "secret");
  vi.stubEnv("CONFINEMENT_SECRET", "secret");
  await once(listener.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => {
  listener.close();
  rmSync(folder, { recursive: true });
});

const grader = useGrader();
const task = taskWith("import main\ndef test_it():\n    main.attempt()", { cpuSeconds: 10 });
const attempt = async (body: string) =>
  outcomes(await grader.grade(task, `import os, sys\ndef attempt():\n    ${body}`)).test_it;

function childrenOf(parent: number | undefined) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,nice=,args="], { encoding: "utf8" }).split("\n");
  return rows
    .filter((row) => row.includes("child.cjs"))
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([, ppid]) => ppid === parent)
    .map(([pid, , nice]) => ({ pid: Number(pid), nice }));
}

function bundle(contents: string) {
  const file = path.join(folder, "script.cjs");
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "node",
    outfile: file,
  });
  return file;
}

describe("Python", () => {
  test("has no host files, environment or shell", async () => {
    expect(await attempt(`open(${JSON.stringify(secret)}).read()`)).toContain("FileNotFoundError");
    expect(await attempt("os.environ['CONFINEMENT_SECRET']")).toContain("KeyError");
    expect(await attempt(`assert os.system(${JSON.stringify(`touch ${marker}`)}) != 0`)).toBe("passed");
    expect(
      await attempt(`import subprocess; subprocess.run(["touch", ${JSON.stringify(marker)}])`),
    ).toContain("OSError");
    expect(existsSync(marker)).toBe(false);
  });

  test("has no network", async () => {
    expect(await attempt(`import socket; socket.socket().connect(("127.0.0.1", ${port()}))`)).toContain(
      "OSError",
    );
    expect(connections).toBe(0);
  });

  test("has no way to JavaScript", async () => {
    expect(await attempt("import js")).toContain("ModuleNotFoundError");
    expect(await attempt("import pyodide_js")).toContain("ModuleNotFoundError");
    // The harness keeps Pyodide's own modules alive, so the wall has to hold for those too.
    const bridge = "[m for m in sys.modules['time'].sleep.__globals__['retired'] if hasattr(m, 'to_js')][0]";
    expect(await attempt(`${bridge}.to_js([])`)).toContain("not available here");
    expect(await attempt("import ctypes; ctypes.CDLL(None).emscripten_run_script(b'0')")).toContain(
      "not available here",
    );
  });

  test("cannot change its own installation", async () => {
    const changes = [
      "with open(numpy.__file__, 'a') as f: f.write('x')",
      "os.remove(numpy.__file__)",
      "os.mkdir('/lib/x')",
    ];
    for (const change of changes) {
      expect(await attempt(`import numpy\n    ${change}`)).toContain("Read-only file system");
    }
  });
});

test("JavaScript in a child has no files, processes, eval or network either", () => {
  const script = bundle(`
    require("./child/confine").confineProcess();
    const attempts = {
      read: () => require("node:fs").readFileSync(${JSON.stringify(secret)}),
      write: () => require("node:fs").writeFileSync(${JSON.stringify(marker)}, ""),
      spawn: () => require("node:child_process").spawnSync("true"),
      eval: () => Function("return 1"),
      connect: () => require("node:net").connect(${port()}, "127.0.0.1").unref(),
      listen: () => require("node:net").createServer().listen(0, "127.0.0.1").unref(),
      fetch: () => fetch("http://127.0.0.1:${port()}/"),
      add: () => 1 + 1,
    };
    console.log(Object.keys(attempts).filter((name) => { try { attempts[name](); return true } catch {} }).join());
  `);
  const { stdout } = spawnSync(process.execPath, [...confinementFlags([script]), script], {
    encoding: "utf8",
  });
  expect(stdout.trim()).toBe("add");
});

describe("a child", () => {
  test("starts only when needed, at a lower priority", async () => {
    await attempt("pass");
    const unused = createGrader();
    expect(childrenOf(process.pid)).toEqual([
      { pid: expect.any(Number), nice: Math.min(os.getPriority() + 5, 19) },
    ]);
    await unused.close();
    await expect(unused.grade(task, "")).rejects.toThrow("closed");
  });

  test("that is denied the CPU for longer than the limit still passes correct code", async () => {
    const [{ pid }] = childrenOf(process.pid);
    const slow = taskWith(
      Array.from({ length: 8 }, (_, n) => `def test_${n}(): sum(range(10**6))`).join("\n"),
      {
        cpuSeconds: 0.4,
      },
    );
    const grading = grader.grade(slow, "");
    // A stopped process is what a machine with no CPU to spare looks like. No fake clock reaches into it.
    for (let pauses = 0; pauses < 3; pauses++) {
      await setTimeout(120);
      process.kill(pid, "SIGSTOP");
      await setTimeout(700);
      process.kill(pid, "SIGCONT");
    }
    expect((await grading).passed).toBe(8);
  });

  test("that dies is a fault of ours, and the next grading works", async () => {
    const grading = grader.grade(task, "def attempt():\n    while True: pass");
    await setImmediate();
    process.kill(childrenOf(process.pid)[0].pid, "SIGKILL");
    await expect(grading).rejects.toThrow("The grader failed");
    expect(await attempt("pass")).toBe("passed");
  });

  test("dies with its parent, even in the middle of an endless loop", async () => {
    const endless = taskWith("def test_it():\n    while True: pass", { cpuSeconds: 3600 });
    const parent = spawn(process.execPath, [
      bundle(`
        const grader = require("./grader").createGrader();
        grader.firstThatParses([]).then(() => {
          grader.grade(${JSON.stringify(endless)}, "");
          setImmediate(() => console.log("busy"));
        });
      `),
    ]);
    await once(parent.stdout, "data");
    const [{ pid }] = childrenOf(parent.pid);
    parent.kill("SIGKILL");
    // Gone, or dead and waiting to be collected.
    const state = () =>
      spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
    await expect.poll(state, { timeout: 30_000 }).toMatch(/^$|^Z/);
  });
});
