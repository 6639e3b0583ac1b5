import "pyodide/pyodide.asm.js";
import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import type { Emscripten, EmscriptenSettings, Imports } from "./emscripten";
import { filterSystemCalls, type Sealed } from "./system-calls";

/**
 * An image is Python as it is after starting and importing common modules, saved by the build. It is a zip file with
 * these two entries, and the packages' files under their own paths.
 */
export const IMAGE_ENTRIES = { memory: "memory", links: "links.json" };

/** What the memory refers to outside itself. */
export interface Links {
  functionCount: number;
  libraries: [handle: number, path: string][];
}

type ImageFiles = Record<string, Uint8Array>;

interface Booted {
  pyodide: PyodideAPI;
  module: Emscripten;
  imports: Imports;
  /** The size of the function table before Python started. */
  functionCount: number;
}

interface LoadOptions {
  /** The folder of Pyodide and its wheels, ending in a slash. */
  runtime: string;
  /** The standard library's file in that folder. */
  stdlib: string;
  sealed(): Sealed | undefined;
  onImports(imports: Imports): void;
}

interface BootOptions extends LoadOptions {
  /** What goes into site-packages. */
  files: ImageFiles;
  /** Gets the memory as the WebAssembly file itself fills it, before any code has run. */
  onInstance(memory: Uint32Array): void;
  config: PyodideConfig;
}

/** Saving and loading an image both start like this, so that code and data get the same addresses in both. */
export async function boot({ runtime, stdlib, files, config, ...hooks }: BootOptions): Promise<Booted> {
  const scope = globalThis as unknown as { _createPyodideModule(settings: EmscriptenSettings): unknown };
  const create = scope._createPyodideModule;
  let module!: Emscripten;
  let imports!: Imports;
  let functionCount = 0;
  scope._createPyodideModule = (settings) =>
    create({
      ...settings,
      preRun: [(starting) => (module = starting), ...settings.preRun],
      instantiateWasm(given, done) {
        imports = given.env;
        hooks.onImports(imports);
        filterSystemCalls(imports, hooks.sealed);
        return settings.instantiateWasm(given, (...instance) => {
          hooks.onInstance(new Uint32Array((imports.memory as WebAssembly.Memory).buffer));
          done(...instance);
        });
      },
    });
  const pyodide = await new Promise<PyodideAPI>((resolve, reject) => {
    loadPyodide({
      indexURL: runtime,
      packageBaseUrl: runtime,
      stdLibURL: runtime + stdlib,
      jsglobals: Object.create(null),
      env: { PYTHONHASHSEED: "0" },
      stdin: () => null as never,
      stdout: () => {},
      stderr: () => {},
      // Pyodide would carry on after a failure here.
      fsInit: (_fs, { sitePackages }) =>
        Promise.resolve()
          .then(async () => {
            await install(module, sitePackages, files);
            functionCount = module.wasmTable.length;
          })
          .catch(reject),
      ...config,
    }).then(resolve, reject);
  });
  return { pyodide, module, imports, functionCount };
}

/** Libraries are linked before Python starts, while nothing else has taken memory or a place in the function table. */
async function install(module: Emscripten, folder: string, files: ImageFiles): Promise<void> {
  for (const [name, bytes] of Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const path = `${folder}/${name}`;
    module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    module.FS.writeFile(path, bytes, { canOwn: true });
    if (!name.endsWith(".so")) continue;
    const exports = await module.loadWebAssemblyModule(bytes, { loadAsync: true, nodelete: true }, path, {});
    module.preloadedWasm[path] = exports;
    for (const [symbol, value] of Object.entries(exports))
      if (symbol.startsWith("PyInit_")) module.addFunction(value);
  }
}

/** An image holds only its difference from the initial memory, which the browser has anyway. This adds or removes that. */
export function toggleInitialMemory(snapshot: Uint8Array, initial: Uint32Array): void {
  const words = new Uint32Array(snapshot.buffer, snapshot.byteOffset, snapshot.length / 4);
  // The second word of Pyodide's header is the header's length.
  const heap = words.subarray((words[1] ?? 0) / 4);
  for (let index = 0; index < initial.length; index++) (heap[index] as number) ^= initial[index] as number;
}

export async function loadImage(
  { [IMAGE_ENTRIES.memory]: memory, [IMAGE_ENTRIES.links]: links, ...files }: ImageFiles,
  options: LoadOptions,
): Promise<Booted> {
  if (!memory || !links) throw new Error("Python's download is damaged.");
  const booted = await boot({
    ...options,
    files,
    onInstance: (initial) => toggleInitialMemory(memory, initial),
    config: { _loadSnapshot: memory },
  });
  const { module, imports } = booted;
  const { functionCount, libraries }: Links = JSON.parse(new TextDecoder().decode(links));
  // Otherwise the memory's pointers would lead to the wrong functions.
  if (booted.functionCount !== functionCount) throw new Error("Python's image does not fit this browser.");
  for (const [handle, path] of libraries) module.loadDynamicLibrary(path, { nodelete: true }, {}, handle);
  // The fastest way to call C functions depends on the browser, so it is not part of the image.
  (imports._PyEM_InitTrampoline_js as () => void)();
  return booted;
}
