import type { FileNode, FileSystem, Operations } from "./emscripten";
import type { Host } from "./host";
import { restoreScratch, SCRATCH, type Scratch } from "./scratch";

const MAX_FILE_BYTES = 32 * 2 ** 20;
const CHANGES = ["setattr", "mknod", "rename", "unlink", "rmdir", "symlink", "write", "msync"];
const ERRNO = { interrupted: 27, noSpace: 51, readOnly: 69 };

/**
 * Connects the standard streams to the host, and makes every file outside the scratch folders read-only.
 * Returns a function that puts the scratch folders into a given state.
 */
export function sealFiles(fs: FileSystem, host: () => Host): (scratch: Scratch) => void {
  const { MEMFS } = fs.filesystems;
  let unreadInput = new Uint8Array();
  let bytesStored = 0;

  const write = (handle: (bytes: Uint8Array) => void): Parameters<FileSystem["registerDevice"]>[1] => ({
    write(_stream, heap, offset, length) {
      handle(new Uint8Array(heap.buffer, offset, length));
      return length;
    },
  });
  const devices: Record<string, ReturnType<typeof write>> = {
    stdin: {
      read(_stream, heap, offset, length) {
        if (unreadInput.length === 0) {
          const line = host().readLine();
          if (line !== null) unreadInput = new TextEncoder().encode(`${line}\n`);
        }
        const bytes = unreadInput.subarray(0, length);
        heap.set(bytes, offset);
        unreadInput = unreadInput.subarray(bytes.length);
        return bytes.length;
      },
    },
    stdout: write((bytes) => host().write("stdout", bytes)),
    stderr: write((bytes) => host().write("stderr", bytes)),
    sleep: write((bytes) => {
      const seconds = Math.max(Number(new TextDecoder().decode(bytes)) || 0, 0);
      if (!host().sleep(seconds * 1000)) throw new fs.ErrnoError(ERRNO.interrupted);
    }),
  };
  // Pyodide's own devices would pass the host by.
  for (const name of ["stdin", "stdout", "stderr", "tty", "tty1"]) fs.unlink(`/dev/${name}`);
  for (const [index, [name, operations]] of Object.entries(devices).entries()) {
    const device = fs.makedev(200, index);
    fs.registerDevice(device, operations);
    fs.mkdev(`/dev/${name}`, device);
  }

  const reserve = (node: FileNode, size = 0): void => {
    const growth = Math.max(size - node.usedBytes, 0);
    if (bytesStored + growth > MAX_FILE_BYTES) throw new fs.ErrnoError(ERRNO.noSpace);
    bytesStored += growth;
  };
  const { node, stream } = MEMFS.ops_table.file;
  before(node, "setattr", (file: FileNode, { size }: { size?: number }) => reserve(file, size));
  before(stream, "write", (open: { node: FileNode }, _heap, _offset, length: number, position: number) =>
    reserve(open.node, position + length),
  );
  for (const folder of SCRATCH) fs.mount(MEMFS, {}, folder);
  forbidChangesOutsideScratch(fs);

  return (scratch) => {
    unreadInput = new Uint8Array();
    // Whatever fitted once must fit again.
    bytesStored = Number.NEGATIVE_INFINITY;
    restoreScratch(fs, scratch);
    bytesStored = 0;
  };
}

function forbidChangesOutsideScratch(fs: FileSystem): void {
  for (const [kind, { node, stream }] of Object.entries(fs.filesystems.MEMFS.ops_table)) {
    for (const operations of kind === "chrdev" ? [node] : [node, stream]) {
      for (const name of CHANGES) {
        before(operations, name, (target: FileNode | { node: FileNode }) => {
          const { mount } = "node" in target ? target.node : target;
          if (mount === fs.root.mount) throw new fs.ErrnoError(ERRNO.readOnly);
        });
      }
    }
  }
}

/** Has an operation, if there is one of that name, pass a check first. */
function before(operations: Operations, name: string, check: (...args: never[]) => void): void {
  const original = operations[name];
  if (!original) return;
  operations[name] = (...args) => {
    check(...args);
    return original(...args);
  };
}
