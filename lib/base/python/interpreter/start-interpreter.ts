import { unzipSync } from "fflate";
import { seededRandom } from "@/lib/base/shared/random";
import type { HARNESS } from "../harness/sources";
import { imageFor, PYTEST, pyodidePackages } from "../packages";
import { sealFiles } from "./files";
import type { Host } from "./host";
import { loadImage } from "./image";
import { type ViewMender, viewMender } from "./memory-views";
import { EMPTY_SCRATCH, type Scratch, saveScratch } from "./scratch";
import { guardStack } from "./stack-guard";
import type { Sealed } from "./system-calls";

export interface Checkpoint {
  memory: Uint8Array;
  scratch: Scratch;
}

/**
 * Python with no way out but its host. Going back to a checkpoint takes milliseconds and undoes everything,
 * even a call that was abandoned halfway, so it does the work of a new process.
 */
export interface Interpreter {
  /** Calls a harness function. If this throws, `reset` or `restore` must come next. */
  call<Result>(name: string, args: object): Result;
  /** A checkpoint that is no longer needed can give its memory, which is several times quicker than new memory. */
  checkpoint(spent?: Checkpoint): Checkpoint;
  restore(checkpoint: Checkpoint): void;
  /** Goes back to before any program ran, with only these files. */
  reset(scratch?: Scratch): void;
  scratch(): Scratch;
  /** Gives the next program its host, and the seed of all its random numbers. */
  connect(host: Host, seed: string): void;
  memoryBytes(): number;
}

export interface InterpreterOptions {
  /** The folder of Pyodide and its wheels, ending in a slash. */
  runtime: string;
  /** The standard library's file in that folder. */
  stdlib: string;
  /** The file of the image for these packages. */
  image: Uint8Array;
  packages: string[];
  /** The modules whose functions `call` reaches as "module.function". */
  harness: (keyof typeof HARNESS)[];
  /** How much of the JavaScript stack is kept free, so that deep recursion can end in an exception. */
  stackReserveBytes: number;
}

export async function startInterpreter({
  runtime,
  stdlib,
  image,
  packages: wanted,
  harness,
  stackReserveBytes,
}: InterpreterOptions): Promise<Interpreter> {
  const packages = pyodidePackages(wanted);
  let sealed: Sealed | undefined;
  let mendViews: ViewMender | undefined;
  const { pyodide, module } = await loadImage(unzipSync(image), {
    runtime,
    stdlib,
    sealed: () => sealed,
    onImports(imports) {
      mendViews = viewMender(imports);
    },
  });
  if (imageFor(packages) === "numpy") pyodide.loadedPackages.numpy = "default channel";
  const problems: string[] = [];
  await pyodide.loadPackage(packages, {
    messageCallback: () => {},
    errorCallback: (text) => problems.push(text),
  });
  if (problems.length > 0) throw new Error(problems.join("\n"));

  const modules = wanted.includes(PYTEST) ? [...harness, "project", "testing"] : harness;
  const preload = packages.flatMap((name) => pyodide.lockfile.packages[name]?.imports ?? []);
  const globals = pyodide.toPy({ __name__: "environment" });
  pyodide.runPython(`exec(__import__("sys").harness["environment"])`, { globals });
  const dispatch: number = globals.get("prepare")(JSON.stringify({ harness: modules, preload }));

  const restoreFiles = sealFiles(module.FS, () => (sealed as Sealed).host);
  module.HEAPU8[module._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
  const stack = module.stackSave();
  const stackGuard = guardStack(module, stackReserveBytes);
  function copyMemory(room?: ArrayBufferLike): Uint8Array {
    const size = module._sbrk(0);
    if (!room || room.byteLength < size) return module.HEAPU8.slice(0, size);
    const copy = new Uint8Array(room, 0, size);
    copy.set(module.HEAPU8.subarray(0, size));
    return copy;
  }
  const clean = copyMemory();

  const interpreter: Interpreter = {
    call(name, args) {
      // Pyodide's own way of calling would declare itself dead at the first Halt.
      const request = module._PyUnicode_FromString(module.stringToNewUTF8(JSON.stringify([name, args])));
      const reply = request && module._PyObject_CallOneArg(dispatch, request);
      if (!reply) throw new Error(`${name} did not finish`);
      return JSON.parse(module.UTF8ToString(module._PyUnicode_AsUTF8(reply)));
    },
    checkpoint: (spent) => ({ memory: copyMemory(spent?.memory.buffer), scratch: saveScratch(module.FS) }),
    restore({ memory, scratch }) {
      mendViews?.(module);
      module.HEAPU8.set(memory);
      module.stackRestore(stack);
      stackGuard.reset();
      restoreFiles(scratch);
    },
    reset: (scratch = EMPTY_SCRATCH) => interpreter.restore({ memory: clean, scratch }),
    scratch: () => saveScratch(module.FS),
    connect(host, seed) {
      const random = seededRandom(seed);
      const fillRandom = (bytes: Uint8Array): void => {
        for (const index of bytes.keys()) bytes[index] = random() * 256;
      };
      sealed = { module, host, stackGuard, fillRandom };
    },
    memoryBytes: () => module.HEAPU8.length,
  };
  interpreter.reset();
  return interpreter;
}
