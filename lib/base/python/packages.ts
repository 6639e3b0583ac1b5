import { didYouMean } from "@/lib/base/input/nearest-name";
import { AppError } from "@/lib/base/shared/errors";

/** Every task may use these, as the instructions tell participants. */
export const BASE_PACKAGES = ["numpy"];

/** Stands for the build's own pytest in a list of packages. No real package can have this name. */
export const PYTEST = "+pytest";
const PYTEST_MODULES = ["pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments", "py"];

/** The part of `pyodide-lock.json` that we read. */
export interface Catalogue {
  packages: Record<string, { file_name: string; sha256: string; depends: string[]; imports: string[] }>;
}

export interface Wheel {
  name: string;
  file: string;
  sha256: string;
}

/** A package's name as the catalogue spells it. */
export function packageKey(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** One spelling for each set of packages. */
export function withBasePackages(packages: readonly string[]): string[] {
  return [...new Set([...BASE_PACKAGES, ...packages].map(packageKey))].sort();
}

/** The names of the files in Pyodide's folder that the build makes. */
export type BuiltFiles = Record<"stdlib" | (typeof IMAGES)[number], string>;

/** Images of Python's memory, named for what each has imported. */
export const IMAGES = ["plain", "numpy", "plain-pytest", "numpy-pytest"] as const;

export function pyodidePackages(packages: readonly string[]): string[] {
  return packages.filter((name) => name !== PYTEST);
}

/** Which image of Python's memory these packages start from. */
export function imageFor(packages: readonly string[]): (typeof IMAGES)[number] {
  const base = pyodidePackages(packages).length > 0 ? "numpy" : "plain";
  return packages.includes(PYTEST) ? `${base}-pytest` : base;
}

/** What a browser loads for this code. Any task may use numpy, but it is loaded only if the code mentions it. */
export function packagesFor(codes: readonly string[], declared: readonly string[] = []): string[] {
  const needsNumpy = pyodidePackages(declared).length > 0 || codes.some((code) => code.includes("numpy"));
  return needsNumpy ? withBasePackages(declared) : [...new Set(declared)];
}

/** The files of the packages and of all they depend on. */
export function wheelsFor(catalogue: Catalogue, packages: readonly string[]): Wheel[] {
  const names = new Set(pyodidePackages(packages).map(packageKey));
  const wheels: Wheel[] = [];
  for (const name of names) {
    const entry = Object.hasOwn(catalogue.packages, name) ? catalogue.packages[name] : undefined;
    if (!entry) {
      const hint = didYouMean(name, Object.keys(catalogue.packages));
      throw new AppError("invalid", `Pyodide has no Python package "${name}".${hint}`);
    }
    wheels.push({ name, file: entry.file_name, sha256: entry.sha256 });
    for (const dependency of entry.depends) names.add(packageKey(dependency));
  }
  return wheels;
}

/** The modules that are loaded but that a task with fewer packages may not import. */
export function modulesBeyond(catalogue: Catalogue, loaded: string[], allowed: string[]): string[] {
  const modulesOf = (packages: string[]): string[] =>
    wheelsFor(catalogue, withBasePackages(packages))
      .flatMap(({ name }) => catalogue.packages[name]?.imports ?? [])
      .concat(packages.includes(PYTEST) ? PYTEST_MODULES : []);
  const kept = modulesOf(allowed.filter((name) => loaded.includes(packageKey(name))));
  return modulesOf(loaded).filter((module) => !kept.includes(module));
}

export function notInstalled(name: string): AppError {
  if (name === PYTEST) {
    const remedy = 'With access to PyPI or a mirror of it, run "npm run build" on the server and restart.';
    return new AppError("invalid", `Project tasks need pytest, which could not be downloaded. ${remedy}`);
  }
  return new AppError(
    "invalid",
    `The Python package "${name}" is not installed. On the server, run "interject install-packages ${name}" and restart.`,
  );
}

/** The catalogue's packages that the code imports. */
export function importedPackages(catalogue: Catalogue, code: string): string[] {
  const statements = code.matchAll(
    /^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([\w., \t]+))/gm,
  );
  const modules = new Set(
    [...statements].flatMap(
      ([, from, list = ""]) => from ?? list.split(",").map((item) => item.match(/\w+/)?.[0]),
    ),
  );
  return Object.entries(catalogue.packages)
    .filter(
      ([name, { imports }]) => !name.endsWith("-tests") && imports.some((module) => modules.has(module)),
    )
    .map(([name]) => name);
}
