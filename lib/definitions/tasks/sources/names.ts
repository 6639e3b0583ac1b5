import { AppError } from "@/lib/base/shared/errors";
import { isTaskId } from "../parse-task";

/** The name, as far as it is safe for a folder on any system. */
export function idFor(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const id = plain.replace(/[^\w-]+/g, "-").replace(/^[-_]+|-$/g, "");
  if (id === "") throw new AppError("invalid", "A task's name needs a letter from a to z or a digit.");
  return id.slice(0, 64);
}

/** A folder keeps its name wherever that can be an id. */
export function idForFolder(name: string): string {
  return isTaskId(name) ? name : idFor(name);
}

export function titleFor(name: string): string {
  const words = name.replace(/[_-]+/g, " ").trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
