import type * as Monaco from "monaco-editor";
import { useEffect, useState } from "react";
import { keepTrying } from "@/lib/participant/workspace/browser/keep-trying";
import { EDITOR_OPTIONS, loadMonaco } from "./monaco-loader";

type WorkspaceCode = typeof import("./period");

let warm = false;

/** Starts while the consent form is read, so that a period opens at once. */
export async function loadWorkspace(completions: boolean): Promise<WorkspaceCode> {
  const edition = completions ? "completing" : "plain";
  const [code, monaco] = await Promise.all([import("./period"), loadMonaco(edition)]);
  if (!warm) warmUp(monaco);
  warm = true;
  return code;
}

/** The first editor of a page takes several times as long to make as the next. */
function warmUp(monaco: typeof Monaco): void {
  const place = document.body.appendChild(document.createElement("div"));
  Object.assign(place.style, { position: "fixed", inset: "0", visibility: "hidden" });
  const editor = monaco.editor.create(place, {
    ...EDITOR_OPTIONS,
    language: "python",
    value: "def f():\n    pass",
  });
  editor.render(true);
  editor.dispose();
  place.remove();
}

export function useWorkspaceCode(completions: boolean): {
  Period?: WorkspaceCode["Period"];
  failed: boolean;
} {
  const [state, setState] = useState<ReturnType<typeof useWorkspaceCode>>({ failed: false });
  useEffect(
    () =>
      keepTrying(() => loadWorkspace(completions), {
        onDone: ({ Period }) => setState({ Period, failed: false }),
        onFailure() {
          setState({ failed: true });
          return true;
        },
      }),
    [completions],
  );
  return state;
}
