import type { SchemaNode } from "@/lib/research/console/design/study-json-schema";
import type { Path } from "@/lib/research/console/draft/edit-yaml";
import { useDraft } from "../draft/draft-context";

export interface SettingProps {
  path: Path;
  schema: SchemaNode;
  required?: boolean;
}

export function isWithin(path: Path, start: Path): boolean {
  return start.every((key, depth) => path[depth] === key);
}

/** The first problem at this path, or also below it, without the path that its message starts with. */
export function useProblem(path: Path, below = true): string | undefined {
  const problem = useDraft().problems.find(
    (found) => (below || found.path.length === path.length) && isWithin(found.path, path),
  );
  const cause = problem?.message.replace(`${problem.path.join(".")}: `, "");
  return cause && cause.charAt(0).toUpperCase() + cause.slice(1);
}
