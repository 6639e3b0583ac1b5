import type { Emscripten, Imports } from "./emscripten";
import { Fault, type Host } from "./host";
import type { StackGuard } from "./stack-guard";

const MAX_MEMORY_BYTES = 512 * 2 ** 20;
const SIGINT = 2;
const ENOSYS = 52;

/** In-memory files, calendar arithmetic and Python's own plumbing. Everything else is closed. */
const OPEN = [
  /^fd_/,
  /^__syscall_/,
  /^environ_/,
  /^_(tzset|timegm|mktime|localtime|gmtime|mmap|munmap|msync|dlsym)_js$/,
  /^(clock_res_get|emscripten_get_heap_max|_PyEM_TrampolineCall_JS|__call_sighandler)$/,
];
/** These fail with an ordinary error code, which Python turns into an exception that a program can catch. */
const UNSUPPORTED = [
  "__syscall_socket",
  "__syscall_pipe",
  "__syscall_mknodat",
  "_emscripten_system",
  "_setitimer_js",
  "getaddrinfo",
  "getnameinfo",
];

export interface Sealed {
  module: Emscripten;
  host: Host;
  stackGuard: StackGuard;
  fillRandom(bytes: Uint8Array): void;
}

type Call = (...args: never[]) => unknown;

/**
 * Stands between Python and JavaScript. Once `sealed` gives a value, Python has no way to any JavaScript
 * object, and so none to the network, storage or the machine, and it takes time and chance from the host.
 */
export function filterSystemCalls(imports: Imports, sealed: () => Sealed | undefined): void {
  for (const [name, value] of Object.entries(imports)) {
    // A stub stands for a function of the WebAssembly module itself.
    if (typeof value !== "function" || "stub" in value) continue;
    const original = value as Call;
    const replace = replacementFor(name, original);
    if (!replace) continue;
    const filtered: Call = (...args) => {
      const state = sealed();
      return state ? replace(state, ...args) : original(...args);
    };
    imports[name] = Object.assign(filtered, original);
  }
}

function replacementFor(name: string, original: Call): ((state: Sealed, ...args: never[]) => unknown) | null {
  if (UNSUPPORTED.includes(name)) return () => -ENOSYS;
  switch (name) {
    case "_Py_CheckEmscriptenSignals_Helper":
      return ({ host, stackGuard }) => {
        stackGuard.check();
        return host.shouldInterrupt() ? SIGINT : 0;
      };
    case "emscripten_date_now":
    case "emscripten_get_now":
      return ({ host }) => host.now();
    case "clock_time_get":
      return ({ host, module }, _clock: number, _precision: bigint, address: number) => {
        const nanoseconds = BigInt(Math.round(host.now() * 1000)) * 1000n;
        new DataView(module.HEAPU8.buffer).setBigInt64(address, nanoseconds, true);
        return 0;
      };
    case "random_get":
      return ({ module, fillRandom }, address: number, size: number) => {
        fillRandom(module.HEAPU8.subarray(address, address + size));
        return 0;
      };
    case "emscripten_resize_heap":
      return (_state, bytes: number) => bytes >>> 0 <= MAX_MEMORY_BYTES && original(bytes as never);
    case "exit":
    case "proc_exit":
      return (_state, status: number) => {
        throw new Fault("SystemExit", String(status));
      };
  }
  if (OPEN.some((pattern) => pattern.test(name))) return null;
  return () => {
    throw new Fault("SystemError", `the program did something that is not available here (${name})`);
  };
}
