import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { build } from "esbuild";
import { workerContentSecurityPolicy } from "@/lib/base/python/content-security-policy";
import { readRuntime } from "@/lib/base/python/server/runtime";
import { packagePath } from "@/lib/base/shared/server/package-path";

export const PLAIN_HOST = "lab.test";

/** A page that holds only the runner, served on loopback with the headers that the app gives its Python. */
export async function serveRunnerPage() {
  const { outputFiles } = await build({
    entryPoints: ["lib/base/python/browser/runner.ts"],
    bundle: true,
    write: false,
    globalName: "python",
  });
  const state = { requests: [] as string[], failing: null as RegExp | null, replaced: null as RegExp | null };
  const server = createServer(async (request, response) => {
    const url = request.url ?? "/";
    state.requests.push(url);
    response.setHeader("cross-origin-opener-policy", "same-origin");
    response.setHeader("cross-origin-embedder-policy", "require-corp");
    // So that working offline owes nothing to the browser's cache.
    response.setHeader("cache-control", "no-store");
    if (state.failing?.test(url)) return void response.writeHead(503).end();
    if (state.replaced?.test(url)) return void response.end("<h1>Sign in to this network</h1>");
    if (url === "/") {
      response.writeHead(200, { "content-type": "text/html" });
      return void response.end(`<link rel="icon" href="data:,"><script>${outputFiles[0]?.text}</script>`);
    }
    if (url.startsWith("/vendor/python-")) {
      response.setHeader("content-security-policy", workerContentSecurityPolicy(request.headers.host ?? ""));
      response.setHeader("content-type", "text/javascript");
    }
    const file = await readFile(packagePath("public", path.normalize(url))).catch(() => null);
    response.writeHead(file ? 200 : 404).end(file);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { port: (server.address() as AddressInfo).port, workerUrl: readRuntime().workerUrl, state, close };
}
