import { modulesIn } from "@/lib/base/python/project";
import { filterTree, type Tree } from "@/lib/base/shared/file-tree";
import { imagesNamedIn } from "@/lib/definitions/tasks/statement-images";
import type { Task } from "@/lib/definitions/tasks/task";

/** What a participant gets of a project besides its editable files. It can be large, so it is fetched once. */
export interface GivenFiles {
  readOnly: Tree;
  wheels: Tree;
  /** Those that the statement shows. */
  images: Tree;
  modules: string[];
}

export const NOTHING_GIVEN: GivenFiles = { readOnly: {}, wheels: {}, images: {}, modules: [] };

export function givenFiles(task: Task): GivenFiles {
  if (!task.project) return NOTHING_GIVEN;
  const { readOnly, wheels, images } = task.project;
  const shown = imagesNamedIn(task.statement);
  return {
    readOnly,
    wheels,
    images: filterTree(images, (path) => shown.includes(path)),
    modules: modulesIn(Object.keys({ ...task.starter, ...readOnly })),
  };
}
