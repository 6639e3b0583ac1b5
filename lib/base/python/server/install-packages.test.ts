import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { distribution, installPackages } from "./install-packages";

const served: Record<string, string> = {
  "/full/plot.whl": "plot",
  "/full/fonts.whl": "fonts",
  "/full/odd.whl": "tampered",
};
const mirror = createServer(({ url = "" }, response) =>
  response.writeHead(served[url] ? 200 : 404).end(served[url]),
);

beforeAll(async () => {
  await once(mirror.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("INTERJECT_PYODIDE_URL", `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/full/`);
});
afterAll(() => void mirror.close());

function emptyRuntime() {
  const entry = (name: string, depends: string[] = []) => ({
    file_name: `${name}.whl`,
    sha256: createHash("sha256").update(name).digest("hex"),
    depends,
    imports: [name],
  });
  const folder = mkdtempSync(path.join(os.tmpdir(), "wheels-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const packages = {
    plot: entry("plot", ["Fonts"]),
    fonts: entry("fonts"),
    odd: entry("odd"),
    gone: entry("gone"),
  };
  return { folder, catalogue: { packages } };
}

test("a package comes with its dependencies, once", async () => {
  const runtime = emptyRuntime();
  expect(await installPackages(runtime, ["Plot"], distribution("1.0"))).toEqual(["plot", "fonts"]);
  expect(await installPackages(runtime, ["plot"], distribution("1.0"))).toEqual([]);
  expect(readdirSync(runtime.folder).sort()).toEqual(["fonts.whl", "plot.whl"]);
});

test.each([
  ["odd", "odd.whl does not match Pyodide's checksum"],
  ["gone", "gone.whl (status 404)"],
  ["plto", 'Pyodide has no Python package "plto". Did you mean "plot"?'],
])("%s is refused, and leaves nothing behind", async (name, message) => {
  const runtime = emptyRuntime();
  await expect(installPackages(runtime, [name], distribution("1.0"))).rejects.toThrow(message);
  expect(readdirSync(runtime.folder)).toEqual([]);
});
