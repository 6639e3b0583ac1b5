import type { FileSystem } from "./emscripten";

export const HOME = "/home/pyodide";
/** The only folders that a program may write to. */
export const SCRATCH = [HOME, "/tmp"];

/** What programs have done to the files, which live outside the interpreter's memory. */
export interface Scratch {
  /** Parents come first. A folder has no contents. */
  entries: { path: string; contents?: Uint8Array }[];
  open: { descriptor: number; path: string; flags: number; position: number }[];
  workingFolder: string;
}

export const EMPTY_SCRATCH: Scratch = {
  entries: [],
  open: [
    { descriptor: 0, path: "/dev/stdin", flags: 0, position: 0 },
    { descriptor: 1, path: "/dev/stdout", flags: 1, position: 0 },
    { descriptor: 2, path: "/dev/stderr", flags: 1, position: 0 },
  ],
  workingFolder: HOME,
};

export function saveScratch(fs: FileSystem): Scratch {
  const entries: Scratch["entries"] = [];
  const paths = [...SCRATCH];
  eachThatWorks(fs, paths, (path) => {
    const { mode } = fs.lstat(path);
    if (fs.isFile(mode)) entries.push({ path, contents: fs.readFile(path) });
    if (!fs.isDir(mode)) return;
    if (!SCRATCH.includes(path)) entries.push({ path });
    for (const name of fs.readdir(path)) if (name !== "." && name !== "..") paths.push(`${path}/${name}`);
  });
  const open = fs.streams.flatMap((stream, descriptor) =>
    stream ? { descriptor, path: stream.path, flags: stream.flags, position: stream.position } : [],
  );
  return { entries, open, workingFolder: fs.cwd() };
}

export function restoreScratch(fs: FileSystem, { entries, open, workingFolder }: Scratch): void {
  for (const descriptor of fs.streams.keys()) fs.closeStream(descriptor);
  for (const folder of SCRATCH) {
    fs.unmount(folder);
    fs.mount(fs.filesystems.MEMFS, {}, folder);
  }
  eachThatWorks(fs, entries, ({ path, contents }) =>
    contents ? fs.writeFile(path, contents) : fs.mkdir(path),
  );
  eachThatWorks(fs, open, ({ descriptor, path, flags, position }) => {
    const stream = fs.open(path, flags);
    fs.closeStream(stream.fd);
    fs.streams[descriptor] = Object.assign(stream, { fd: descriptor, position });
  });
  eachThatWorks(fs, [HOME, workingFolder], (folder) => fs.chdir(folder));
}

/** A program can leave a file unreadable, or delete one that it has open. That costs it the file and no more. */
function eachThatWorks<Item>(fs: FileSystem, items: Item[], action: (item: Item) => void): void {
  for (const item of items) {
    try {
      action(item);
    } catch (error) {
      if (!(error instanceof fs.ErrnoError)) throw error;
    }
  }
}
