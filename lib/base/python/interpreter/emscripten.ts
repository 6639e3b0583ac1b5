/** The parts of Pyodide's Emscripten module that we use. They are private, so Pyodide's version is pinned. */
export interface Emscripten {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  FS: FileSystem;
  API: { loadDynlib(path: string): Promise<void> };
  LDSO: { loadedLibsByHandle: Record<number, { name: string }> };
  preloadedWasm: Record<string, Imports>;
  wasmTable: WebAssembly.Table;
  addFunction(exported: unknown): number;
  loadDynamicLibrary(path: string, flags: object, scope: object, handle: number): void;
  loadWebAssemblyModule(bytes: Uint8Array, flags: object, path: string, scope: object): Promise<Imports>;
  _PyMem_RawFree(address: number): void;
  _PyMem_RawMalloc(size: number): number;
  _Py_EMSCRIPTEN_SIGNAL_HANDLING: number;
  _PyObject_CallOneArg(callable: number, argument: number): number;
  _PyThreadState_Get(): number;
  _PyUnicode_AsUTF8(text: number): number;
  _PyUnicode_FromString(address: number): number;
  _sbrk(increment: number): number;
  stackRestore(pointer: number): void;
  stackSave(): number;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
}

/** The functions through which WebAssembly code reaches anything outside its own memory. */
export type Imports = Record<string, unknown>;

export interface EmscriptenSettings {
  preRun: ((module: Emscripten) => unknown)[];
  instantiateWasm(imports: { env: Imports }, done: (...instance: unknown[]) => void): unknown;
}

export interface FileNode {
  mount: unknown;
  usedBytes: number;
}

interface OpenFile {
  fd: number;
  path: string;
  flags: number;
  position: number;
}

export type Operations = Record<string, ((...args: never[]) => unknown) | undefined>;
type Transfer = (stream: unknown, heap: Int8Array, offset: number, length: number) => number;

export interface FileSystem {
  ErrnoError: new (code: number) => Error;
  root: FileNode;
  streams: (OpenFile | null)[];
  filesystems: {
    MEMFS: {
      ops_table: Record<"dir" | "file" | "link" | "chrdev", { node: Operations; stream: Operations }>;
    };
  };
  chdir(path: string): void;
  closeStream(descriptor: number): void;
  cwd(): string;
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  lstat(path: string): { mode: number };
  makedev(major: number, minor: number): number;
  mkdev(path: string, device: number): void;
  mkdir(path: string): void;
  mkdirTree(path: string): void;
  mount(type: unknown, options: object, path: string): void;
  open(path: string, flags: number): OpenFile;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  registerDevice(device: number, operations: { read?: Transfer; write?: Transfer }): void;
  unlink(path: string): void;
  unmount(path: string): void;
  writeFile(path: string, contents: Uint8Array, options?: { canOwn: boolean }): void;
}
