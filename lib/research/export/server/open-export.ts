import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import { decodeText } from "@/lib/base/input/text";
import { AppError } from "@/lib/base/shared/errors";

/** Lies in a folder for as long as an export is being written into it. */
export const UNFINISHED_MARKER = "UNFINISHED.txt";

export interface OpenExport {
  /** Every file, by its path within the export. */
  names: string[];
  /** Names are matched in any letter case. */
  has(name: string): boolean;
  stream(name: string): Promise<Readable>;
  text(name: string, maxBytes: number): Promise<string>;
  lines(name: string): AsyncIterable<string>;
  close(): void;
}

interface Source {
  files: Map<string, { size(): Promise<number>; open(): Promise<Readable> }>;
  close(): void;
}

/** Opens an export that is a folder or a zip file. Which files it must have is for the caller to say. */
export async function openExport(path: string): Promise<OpenExport> {
  const info = await stat(path).catch(() => null);
  if (!info) throw new AppError("not_found", `${path} does not exist.`);
  const source = info.isDirectory() ? await openFolder(path) : await openZip(path);
  const files = new Map([...source.files].map(([name, file]) => [name.toLowerCase(), file]));
  if (files.has(UNFINISHED_MARKER.toLowerCase())) {
    source.close();
    throw new AppError("invalid", `${path} is an export that was not finished. Export again.`);
  }

  function find(name: string): NonNullable<ReturnType<typeof files.get>> {
    const file = files.get(name.toLowerCase());
    if (!file) throw new AppError("not_found", `${path} has no ${name}.`);
    return file;
  }

  return {
    names: [...source.files.keys()],
    has: (name) => files.has(name.toLowerCase()),
    stream: async (name) => find(name).open(),
    async text(name, maxBytes) {
      const size = await find(name).size();
      if (size > maxBytes) {
        throw new AppError("too_large", `${name} has ${size} bytes, and the limit is ${maxBytes}.`);
      }
      return decodeText(await buffer(await find(name).open()), name);
    },
    async *lines(name) {
      const input = await find(name).open();
      try {
        // Not readline, which in newer versions of Node also ends a line at U+2028. People's text may hold that.
        let rest = "";
        for await (const chunk of input.setEncoding("utf8") as AsyncIterable<string>) {
          const [first, ...others] = chunk.split("\n");
          const lines = [rest + first, ...others];
          rest = lines.pop() ?? "";
          for (const line of lines) yield* line.replace(/\r$/, "").split("\r");
        }
        if (rest !== "") yield* rest.split("\r");
      } finally {
        input.destroy();
      }
    },
    close: source.close,
  };
}

async function openFolder(folder: string): Promise<Source> {
  const files: Source["files"] = new Map();
  async function walk(prefix: string): Promise<void> {
    for (const entry of await readdir(join(folder, prefix), { withFileTypes: true })) {
      const name = prefix + entry.name;
      const file = join(folder, name);
      // Analysts keep other things beside an export, such as a Python environment.
      if (entry.isDirectory() && /^(code|versions|CodeStates|LinkTables)\//.test(`${name}/`)) {
        await walk(`${name}/`);
      } else if (!entry.isDirectory()) {
        files.set(name, {
          size: async () => (await stat(file)).size,
          open: async () => createReadStream(file),
        });
      }
    }
  }
  await walk("");
  return { files, close: () => {} };
}

async function openZip(path: string): Promise<Source> {
  const refuse = (): never => {
    const advice = /\.zip$/i.test(path)
      ? "is not a whole zip file. Its download may have been cut short: export again."
      : "is not an export. Give the export's folder or its .zip file.";
    throw new AppError("invalid", `${basename(path)} ${advice}`);
  };
  const zip = await yauzl.openPromise(path, { autoClose: false }).catch(refuse);
  const entries: yauzl.Entry[] = [];
  try {
    for await (const entry of zip.eachEntry()) {
      if (!/\/$|^__MACOSX\//.test(entry.fileName)) entries.push(entry);
    }
  } catch {
    zip.close();
    refuse();
  }
  // A folder that someone has zipped again puts its own name before every path.
  const top = /^[^/]+\//.exec(entries[0]?.fileName ?? "")?.[0] ?? "";
  const cut = entries.every((entry) => entry.fileName.startsWith(top)) ? top.length : 0;
  const files: Source["files"] = new Map(
    entries.map((entry) => [
      entry.fileName.slice(cut),
      { size: async () => entry.uncompressedSize, open: () => zip.openReadStreamPromise(entry) },
    ]),
  );
  return { files, close: () => zip.close() };
}
