import { messageOf } from "@/lib/base/shared/errors";
import {
  BASE_PACKAGES,
  type BuiltFiles,
  type Catalogue,
  imageFor,
  notInstalled,
  PYTEST,
  wheelsFor,
} from "../../packages";
import type { LauncherReport, LauncherRequest, Setup } from "./protocol";

// This worker downloads Python once and starts each Python worker from memory, so that replacing one needs no
// network. They inherit its content security policy.

/** Set by the build. */
declare const PYODIDE_FOLDER: string;
declare const BUILT_FILES: BuiltFiles;

const runtime = new URL(`../${PYODIDE_FOLDER}/`, import.meta.url).href;
const downloads = new Map<string, Promise<ArrayBuffer>>();
/** Null while its script is on its way. */
const workers = new Map<number, Worker | null>();
let scriptUrl: string | undefined;

const report = (message: LauncherReport): void => postMessage(message);

function download(url: string, whenMissing?: Error): Promise<ArrayBuffer> {
  const pending =
    downloads.get(url) ??
    fetch(url).then((response) => {
      if (response.ok) return response.arrayBuffer();
      throw (response.status === 404 && whenMissing) || new Error(`${url} answered ${response.status}.`);
    });
  downloads.set(url, pending);
  pending.catch(() => downloads.delete(url));
  return pending;
}

async function runtimeFile(name: string, whenMissing?: Error): Promise<[string, ArrayBuffer]> {
  return [runtime + name, await download(runtime + name, whenMissing)];
}

async function wheelFiles(packages: string[]): Promise<[string, ArrayBuffer][]> {
  const lock = await runtimeFile("pyodide-lock.json");
  const catalogue: Catalogue = JSON.parse(new TextDecoder().decode(lock[1]));
  const wheels = packages.flatMap((name) =>
    wheelsFor(catalogue, [name])
      .filter((wheel) => !BASE_PACKAGES.includes(wheel.name))
      .map(({ file }) => runtimeFile(file, notInstalled(name))),
  );
  return [lock, ...(await Promise.all(wheels))];
}

async function launch(id: number): Promise<void> {
  const script = await download(new URL("python.js", import.meta.url).href);
  if (!workers.has(id)) return;
  scriptUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  report({ type: "launching" });
  const worker = new Worker(scriptUrl);
  report({ type: "launched" });
  workers.set(id, worker);
  worker.onerror = (event) => {
    event.preventDefault();
    report({ type: "failed", id, message: event.message ?? "Python's worker did not start." });
  };
}

async function start(id: number, packages: string[], port: MessagePort): Promise<void> {
  workers.set(id, null);
  const { stdlib } = BUILT_FILES;
  // The worker reads its script while the large files are still on their way.
  const [, image, wheels, ...core] = await Promise.all([
    launch(id),
    download(
      runtime + BUILT_FILES[imageFor(packages)],
      packages.includes(PYTEST) ? notInstalled(PYTEST) : undefined,
    ),
    wheelFiles(packages),
    runtimeFile("pyodide.asm.wasm"),
    runtimeFile(stdlib),
  ]);
  const files = new Map([...core, ...wheels]);
  workers.get(id)?.postMessage({ port, runtime, stdlib, image, packages, files } satisfies Setup, [port]);
}

addEventListener("message", ({ data: request }: MessageEvent<LauncherRequest>) => {
  if (request.type === "start") {
    start(request.id, request.packages, request.port).catch((error) =>
      report({ type: "failed", id: request.id, message: messageOf(error) }),
    );
  } else {
    workers.get(request.id)?.terminate();
    workers.delete(request.id);
  }
});
