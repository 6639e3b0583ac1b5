import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { writeWhole } from "@/lib/base/python/server/install-packages";

const COMPRESSIBLE = /\.(js|css|wasm|json|ttf|image)$/;

/** Once, at build time, so that a class that starts together costs the server no compression. */
export async function compressFolder(folder: string): Promise<void> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile() && COMPRESSIBLE.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name));
  await Promise.all(files.filter((file) => !existsSync(`${file}.br`)).map(compress));
}

async function compress(file: string): Promise<void> {
  const bytes = await readFile(file);
  // The best quality would take minutes on Python's files.
  const large = bytes.length > 5e6;
  const params = { [constants.BROTLI_PARAM_QUALITY]: large ? 6 : 10, [constants.BROTLI_PARAM_LGWIN]: 24 };
  await writeWhole(`${file}.gz`, await promisify(gzip)(bytes, { level: large ? 6 : 9 }));
  await writeWhole(`${file}.br`, await promisify(brotliCompress)(bytes, { params }));
}
