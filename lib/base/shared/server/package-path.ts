import path from "node:path";

/** A file that ships with the package. The binary sets the root; source runs start in it. */
export function packagePath(...parts: string[]): string {
  return path.join(/*turbopackIgnore: true*/ process.env.INTERJECT_ROOT ?? process.cwd(), ...parts);
}
