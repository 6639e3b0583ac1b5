import { type Catalogue, importedPackages, packageKey } from "@/lib/base/python/packages";
import { modulesIn } from "@/lib/base/python/project";
import { isPureWheel, wheelFits } from "@/lib/base/python/wheel-names";
import { AppError } from "@/lib/base/shared/errors";
import { fileName, textFiles } from "@/lib/base/shared/file-tree";
import type { SourceProject } from "./source-project";

/** Every project has these. */
const WITH_PYTEST = ["pytest", "pluggy", "iniconfig", "packaging", "pygments", "py"];
/** Tools for working on a project, which its code and tests do not need. */
const TOOLS =
  /^(black|coverage|flake8(-.+)?|isort|mypy(-extensions)?|pip|pre-commit|pylint|pytest-(cov|xdist|timeout)|ruff|setuptools|tox|types-.+|wheel)$/;
const REQUIREMENT = /^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:==\s*(\d[\w.!+]*)|[<>=!~].*)?$/;

/** The `packages` of task.yaml: what requirements.txt lists, and the packages of Pyodide that the code imports. */
export function projectPackages(
  catalogue: Catalogue,
  { id, files, requirements }: SourceProject,
): { packages: string[]; warnings: string[] } {
  const packages = new Map<string, string>();
  const warnings: string[] = [];
  const wheels = Object.keys(files).filter((path) => path.startsWith("wheels/"));
  const isCarried = (name: string): boolean =>
    wheels.some((path) => packageKey(fileName(path).split("-")[0] ?? "") === name);

  for (const line of requirements.replaceAll("\\\n", " ").split("\n")) {
    const [wanted = "", marker = ""] = line.replace(/(^|\s)(#|--hash).*/, "").split(";");
    const text = wanted.trim();
    if (text === "") continue;
    const [, written, version] = REQUIREMENT.exec(text) ?? [];
    const name = packageKey(written ?? "");
    if (WITH_PYTEST.includes(name) || isCarried(name)) continue;
    const note = (what: string): string => `${id}/requirements.txt: "${text}" ${what}`;
    const builtIn = Object.hasOwn(catalogue.packages, name) ? catalogue.packages[name]?.file_name : undefined;
    if (!written || TOOLS.test(name) || /==\s*["'](win32|Windows|nt|darwin|Darwin)["']/.test(marker)) {
      warnings.push(note("is ignored."));
    } else if (version && (!builtIn || isPureWheel(builtIn))) {
      packages.set(name, `${name}==${version}`);
    } else if (builtIn) {
      packages.set(name, name);
      if (version && !wheelFits(builtIn, { name, version }))
        warnings.push(
          note(`has compiled code, so Pyodide's version ${builtIn.split("-")[1]} is used instead.`),
        );
    } else throw new AppError("invalid", note(`needs an exact version, as in "${name}==1.2.3".`));
  }

  const sources = Object.entries(textFiles(files)).filter(([path]) => /^.+\/.+\.py$/.test(path));
  const paths = sources.map(([path]) => path.slice(path.indexOf("/") + 1));
  const own = modulesIn(paths);
  const code = sources.flatMap(([path, text]) => (path.endsWith("/setup.py") ? [] : text)).join("\n");
  for (const name of importedPackages(catalogue, code)) {
    const isOwn = catalogue.packages[name]?.imports.some((module) => own.includes(module));
    if (!isOwn && !WITH_PYTEST.includes(name) && !isCarried(name) && !packages.has(name))
      packages.set(name, name);
  }
  return { packages: [...packages.values()], warnings };
}
