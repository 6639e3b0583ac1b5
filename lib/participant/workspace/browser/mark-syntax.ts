import type { Session } from "./session";
import type { CodeEditor } from "./track-editor";

const PAUSE_MS = 800;
const CHECK_SECONDS = 5;

/** After a pause, underlines the line at which Python itself stops reading the open file. */
export function markSyntax(session: Session, attempt: string, editor: CodeEditor): void {
  const { monaco, instance } = editor;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lastLogged = "";

  async function check(): Promise<void> {
    const model = instance.getModel();
    if (model?.getLanguageId() !== "python" || editor.project?.isEditable() === false) return;
    const version = model.getVersionId();
    const options = { timeLimitSeconds: CHECK_SECONDS, onOutput: () => undefined };
    const { outcome, error } = await session.syntaxRunner.run({ syntaxOf: editor.code() }, options);
    if (model !== instance.getModel() || model.getVersionId() !== version) return;
    if (outcome === "ok") lastLogged = "";
    if (outcome !== "error" || !error) return;
    const line = Math.min(Math.max(error.line ?? 1, 1), model.getLineCount());
    const startColumn = model.getLineFirstNonWhitespaceColumn(line) || 1;
    const range = new monaco.Range(line, startColumn, line, model.getLineMaxColumn(line));
    const { message } = error;
    monaco.editor.setModelMarkers(model, "syntax", [
      { ...range, message, severity: monaco.MarkerSeverity.Error },
    ]);
    const event = { type: "syntax_marked", path: editor.path(), line, message } as const;
    if (JSON.stringify(event) !== lastLogged) session.log.record(event, attempt);
    lastLogged = JSON.stringify(event);
  }

  function schedule(): void {
    const model = instance.getModel();
    if (model && monaco.editor.getModelMarkers({ resource: model.uri, take: 1 }).length > 0)
      monaco.editor.setModelMarkers(model, "syntax", []);
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  }
  instance.onDidChangeModelContent(schedule);
  instance.onDidChangeModel(schedule);
  instance.onDidDispose(() => clearTimeout(timer));
  schedule();
}
