import { useSyncExternalStore } from "react";
import type { ProjectEditor, ProjectState } from "@/lib/participant/workspace/browser/project-editor";

const never = (): (() => void) => () => {};

/** Undefined in a one-file task, and until the editor is ready. */
export function useProject(project: ProjectEditor | null | undefined): ProjectState | undefined {
  return useSyncExternalStore(project?.state.subscribe ?? never, () => project?.state.getState());
}
