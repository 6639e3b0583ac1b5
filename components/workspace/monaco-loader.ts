import { loader } from "@monaco-editor/react";
import type * as Monaco from "monaco-editor";
import { preinit } from "react-dom";
import { leaveEditorsByEscapeThenTab } from "@/lib/participant/workspace/browser/leave-editors";

/** Options that every editor of ours shares. The theme follows the system's by itself. */
export const EDITOR_OPTIONS = {
  // The lines that a screen reader is given at a time. They are laid out again at each keystroke.
  accessibilityPageSize: 10,
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 13,
  lineHeight: 20,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  padding: { top: 10, bottom: 10 },
  renderFinalNewline: "on",
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  // Participants get no completion that their condition does not name.
  quickSuggestions: false,
  suggestOnTriggerCharacters: false,
  wordBasedSuggestions: "off",
  unusualLineTerminators: "off",
} satisfies Monaco.editor.IStandaloneEditorConstructionOptions;

/** With these, every copy and paste passes through the browser's own events, where its origin is noted. */
export const CLIPBOARD_OPTIONS = { contextmenu: false, editContext: false };

/** The name to give @monaco-editor/react, which would otherwise set its own theme. */
export const EDITOR_THEME = "interject";

/** The plain edition is a fifth smaller. It has Python only, and no completions or hovers. */
export type Edition = "plain" | "completing";

const loading = new Map<Edition, Promise<typeof Monaco>>();
let failures = 0;

/** Loads Monaco from our own origin, once. After a failure, calling again retries. */
export function loadMonaco(edition: Edition): Promise<typeof Monaco> {
  const monaco =
    loading.get(edition) ??
    load(edition).catch((error: unknown) => {
      loading.delete(edition);
      failures++;
      throw error;
    });
  loading.set(edition, monaco);
  return monaco;
}

async function load(edition: Edition): Promise<typeof Monaco> {
  const name = `${process.env.MONACO_URL}/editor-${edition}`;
  // Browsers remember a failed import, so a retry needs another URL.
  const retry = failures > 0 ? `?try=${failures}` : "";
  preinit(`${name}.css${retry}`, { as: "style" });
  const [monaco] = await Promise.all([
    import(/* webpackIgnore: true */ `${name}.js${retry}`) as Promise<typeof Monaco>,
    // Monaco measures characters once, so the font has to be there first.
    document.fonts.load(`13px ${EDITOR_OPTIONS.fontFamily}`).catch(() => []),
  ]);
  followColourScheme(monaco);
  leaveEditorsByEscapeThenTab();
  // Monaco ends work that it no longer needs by rejecting it, and leaves its host to ignore that.
  addEventListener(
    "unhandledrejection",
    (event) => event.reason?.name === "Canceled" && event.preventDefault(),
  );
  loader.config({ monaco });
  return monaco;
}

function followColourScheme(monaco: typeof Monaco): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const [surface, sunken, muted] = dark.matches
      ? ["#171a21", "#1f232c", "#9ba3b4"]
      : ["#ffffff", "#f6f7f9", "#5a6172"];
    monaco.editor.defineTheme(EDITOR_THEME, {
      base: dark.matches ? "vs-dark" : "vs",
      inherit: true,
      rules: [
        { token: "comment", foreground: dark.matches ? "8fb07c" : "2f7020" },
        { token: "type", foreground: dark.matches ? "3dc9b0" : "007070" },
        { token: "number", foreground: dark.matches ? "b5cea8" : "08704a" },
      ],
      colors: {
        "editor.background": surface,
        "editor.lineHighlightBackground": sunken,
        "editorLineNumber.foreground": muted,
      },
    });
    monaco.editor.setTheme(EDITOR_THEME);
  };
  dark.addEventListener("change", apply);
  apply();
}
