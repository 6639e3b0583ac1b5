import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import path from "node:path";
import { unzipSync, zipSync } from "fflate";
import { writeWhole } from "@/lib/base/python/server/install-packages";
import { fetchWheel } from "@/lib/base/python/server/package-index";
import { messageOf } from "@/lib/base/shared/errors";

/** The harness uses some of pytest's private API, and scores must not change under a running study. */
const WHEELS = [
  ["pytest", "9.2.0", "07acdcf88ec174f907dc01af70bf52d49b014bbab03faeeade31c96b18c2e588"],
  ["pluggy", "1.7.0", "7dd7b0d8832ba3cb632c306926ded123429211b83641b35dc5c41ad2d34f9bec"],
  ["iniconfig", "2.3.1", "9121e2c1fdb355232495be3194c8dfe87ccc2d5dee45947b78e68f499790d7a7"],
  ["packaging", "26.3", "d7193f7c8e4e93f444fde0262bf90af30e16fa0ad0ad44cb553c87339b23cd1c"],
  ["pygments", "2.21.0", "2363c69b61c4a97c838da3b130dcd6468f4848992b21a82f2a63ec34377137d9"],
] as const;
/** pytest colours only Python and diffs. The other languages are most of the download. */
const UNUSED = /\/$|^pygments\/(lexers|styles)\/(?!(__init__|_mapping|python|diff|default)\.py)/;

/** Puts pytest and what it needs into one archive, and returns its name. Without PyPI it returns null. */
export async function installPytest(folder: string): Promise<string | null> {
  const name = `pytest-${createHash("sha256").update(`${WHEELS}${UNUSED}`).digest("hex").slice(0, 10)}.zip`;
  if (existsSync(path.join(folder, name))) return name;
  try {
    const wheels = await Promise.all(
      WHEELS.map(async ([name, version, sha256]) => {
        const wheel = await fetchWheel({ name, version }, process.env);
        if (wheel.sha256 !== sha256) throw new Error(`${wheel.file} does not have the expected checksum.`);
        return unzipSync(wheel.bytes, { filter: (file) => !UNUSED.test(file.name) });
      }),
    );
    const archive = zipSync(Object.assign({}, ...wheels), { mtime: "2000-01-01T00:00" });
    await writeWhole(path.join(folder, name), archive);
  } catch (error) {
    console.error(`Project tasks will not run until a build can download pytest. ${messageOf(error)}`);
    return null;
  }
  return name;
}
