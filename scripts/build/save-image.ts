// Run by the build, in a process of its own: save-image RUNTIME_FOLDER STDLIB OUT [WHEEL...]
import { readFileSync, writeFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { HARNESS } from "@/lib/base/python/harness/sources";
import type { Emscripten } from "@/lib/base/python/interpreter/emscripten";
import { boot, IMAGE_ENTRIES, type Links, toggleInitialMemory } from "@/lib/base/python/interpreter/image";

/** What the harness and most programs import. Anything else is compiled when a program imports it. */
const MODULES = `asyncio atexit dataclasses datetime decimal fractions hashlib json linecache random statistics
  traceback unittest uuid zoneinfo`;
const NUMPY_MODULES = "numpy numpy.ma numpy.random numpy.testing";
const PYTEST_MODULES = "pytest _pytest.config difflib getpass pdb pygments.lexers.diff tomllib unittest.mock";
/** Only compilers and type checkers read these. */
const UNUSED = /\/$|\.(pyi|pxd|pyx|h|c|cpp|a|f90)$/;

/** Freed memory still holds the compiler's leftovers, which would add a megabyte to the download. */
function zeroFreeMemory(module: Emscripten): void {
  const end = module._sbrk(0);
  const blocks: number[] = [];
  for (let size = 2 ** 16; size >= 16; size /= 2) {
    let block = module._PyMem_RawMalloc(size);
    for (; block + size <= end; block = module._PyMem_RawMalloc(size)) {
      module.HEAPU8.fill(0, block, block + size);
      blocks.push(block);
    }
    module._PyMem_RawFree(block);
  }
  for (const block of blocks) module._PyMem_RawFree(block);
}

async function saveImage([runtime = "", stdlib = "", out = "", ...wheels]: string[]): Promise<void> {
  const files: Record<string, Uint8Array> = Object.assign(
    {},
    ...wheels.map((wheel) =>
      unzipSync(readFileSync(runtime + wheel), { filter: ({ name }) => !UNUSED.test(name) }),
    ),
  );
  const has = (name: string): boolean => `${name}/__init__.py` in files;
  let initial = new Uint32Array();
  const { pyodide, module, functionCount } = await boot({
    runtime,
    stdlib,
    files,
    sealed: () => undefined,
    onImports: (imports) => Object.assign(imports, { _PyEM_InitTrampoline_js() {} }),
    onInstance: (memory) => (initial = memory.slice()),
    config: { _makeSnapshot: true },
  });
  // A confined program cannot open a library, so all are opened now.
  for (const path of Object.keys(module.preloadedWasm)) await module.API.loadDynlib(path);
  const names = `${MODULES} ${has("numpy") ? NUMPY_MODULES : ""} ${has("pytest") ? PYTEST_MODULES : ""}`
    .trim()
    .split(/\s+/);
  const script = `
import gc, sys, ${names.join(", ")}
for plugin in ${has("pytest") ? "_pytest.config.default_plugins" : "()"}: __import__(f"_pytest.{plugin}")
sys.harness = {name: compile(text, f"<harness {name}>", "exec") for name, text in ${JSON.stringify(HARNESS)}.items()}
gc.collect()
gc.freeze()`;
  pyodide.runPython(`exec(${JSON.stringify(script)}, {})`);
  if (module.wasmTable.length !== functionCount)
    throw new Error("The function table grew, and an image cannot hold that.");
  zeroFreeMemory(module);
  // Pyodide refuses to save an image that lists a package.
  for (const name of Object.keys(pyodide.loadedPackages)) delete pyodide.loadedPackages[name];
  const memory = pyodide.makeMemorySnapshot();
  toggleInitialMemory(memory, initial);

  const libraries = Object.entries(module.LDSO.loadedLibsByHandle)
    .map(([handle, { name }]): [number, string] => [Number(handle), name])
    .filter(([handle]) => handle !== 0);
  const entries = {
    ...files,
    [IMAGE_ENTRIES.links]: Buffer.from(JSON.stringify({ functionCount, libraries } satisfies Links)),
    [IMAGE_ENTRIES.memory]: memory,
  };
  // Not compressed, because Brotli does better on the whole file, and unpacking is then only a copy.
  writeFileSync(out, zipSync(entries, { level: 0 }));
}

void saveImage(process.argv.slice(2));
