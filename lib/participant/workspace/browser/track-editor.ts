import type * as Monaco from "monaco-editor";
import { withLineFeeds } from "@/lib/base/input/text";
import { LIMITS } from "@/lib/base/shared/limits";
import type { ClientEvent } from "@/lib/definitions/events/event";
import type { Change, Origin, Selected } from "@/lib/definitions/events/types/workspace";
import { changesBetween, finestChanges } from "@/lib/definitions/files/changes-between";
import { applyChanges } from "@/lib/definitions/files/edits";
import { type Code, charactersIn, MAIN_FILE, snapshotOf } from "@/lib/definitions/files/files";
import type { Editor } from "../workspace";
import { createGhostText } from "./ghost-text";
import { lineNotes } from "./line-notes";
import { ProjectEditor, type ProjectOptions } from "./project-editor";
import type { Session } from "./session";
import { selectedIn, trackClipboard } from "./track-clipboard";

/** The source of a cursor move that an edit of the agent's made necessary. */
const BY_AGENT = "agent";
const CURSOR_REST_MS = 400;

export interface CodeEditor extends Editor {
  monaco: typeof Monaco;
  instance: Monaco.editor.IStandaloneCodeEditor;
  /** Null in a one-file task. */
  project: ProjectEditor | null;
  /** Keeps every file from being changed. */
  lock(locked: boolean): void;
}

interface TrackOptions {
  monaco: typeof Monaco;
  instance: Monaco.editor.IStandaloneCodeEditor;
  session: Session;
  attempt: string;
  /** Without it, the code is the text that the editor already holds. */
  project?: Omit<ProjectOptions, "history" | "record">;
  onTooLong(): void;
}

/** Logs a snapshot, then each change to the editor with its origin, until the editor is disposed of. */
export function trackEditor({
  monaco,
  instance,
  session,
  attempt,
  onTooLong,
  ...options
}: TrackOptions): CodeEditor {
  const model = (): Monaco.editor.ITextModel => instance.getModel() as Monaco.editor.ITextModel;
  const all = (): Code => project?.files ?? code;
  const path = (): string | undefined => project?.open.path;
  function record(event: ClientEvent): void {
    session.keepCode(attempt, all(), code);
    session.log.record(event, attempt);
  }

  model().setEOL(monaco.editor.EndOfLineSequence.LF);
  const history = session.history.filter((event) => event.attempt === attempt);
  const project = options.project
    ? new ProjectEditor(monaco, instance, { ...options.project, history, record })
    : null;
  let code = model().getValue();
  let locked = false;
  record(snapshotOf(all(), path()));

  const applyLock = (): void =>
    instance.updateOptions({ readOnly: locked || project?.isEditable() === false });
  instance.onDidChangeModel(() => {
    code = instance.getValue();
    applyLock();
  });
  applyLock();

  const clipboard = trackClipboard(instance, {
    assistantCopies: session.history.flatMap((event) => (event.type === "code_copied" ? [event.text] : [])),
    onCopy(selections) {
      if (!project?.open.written) record({ type: "selection_copied", selections, path: path() });
      return !project?.open.written;
    },
  });
  const claims = new Set<(inserted: string) => Origin | null>();
  /** Set while a change of known origin is under way. */
  let cause: { origin: Origin; change?: string } | null = null;

  function originOf(event: Monaco.editor.IModelContentChangedEvent): Origin {
    if (event.isUndoing) return "undo";
    if (event.isRedoing) return "redo";
    const inserted = event.changes.map((change) => change.text).join("");
    return (
      cause?.origin ??
      clipboard.pasting() ??
      [...claims].map((claim) => claim(inserted)).find(Boolean) ??
      "typed"
    );
  }

  instance.onDidChangeModelContent((event) => {
    const edited = model();
    const length = edited.getValueLength();
    const total = project ? charactersIn(project.files) - code.length + length : length;
    if (length > LIMITS.codeCharacters || (total > LIMITS.projectCharacters && length > code.length)) {
      queueMicrotask(() => void edited.undo());
      return onTooLong();
    }
    const before = code;
    code = edited.getValue();
    if (project) project.files = { ...project.files, [project.open.path]: code };
    const reported = event.changes.map(
      ({ rangeOffset, rangeLength, text }): Change => [rangeOffset, rangeLength, text],
    );
    // The log must rebuild the code exactly, also after a change that was refused.
    const changes = applyChanges(before, reported) === code ? reported : changesBetween(before, code);
    session.keepCode(attempt, all(), code);
    if (changes.length > 0)
      session.log.edit({
        attempt,
        path: path(),
        origin: originOf(event),
        change: cause?.change,
        changes,
        code,
      });
  });
  trackCursor(monaco, instance, ([offset, length]) => {
    if (!project?.open.written) record({ type: "cursor_moved", offset, length, path: path() });
  });

  function editsIn(
    target: Monaco.editor.ITextModel,
    changes: Change[],
  ): Monaco.editor.IIdentifiedSingleEditOperation[] {
    return changes.map(([offset, deleted, text]) => ({
      range: monaco.Range.fromPositions(target.getPositionAt(offset), target.getPositionAt(offset + deleted)),
      text,
    }));
  }

  function replaceText(next: string, origin: Origin): void {
    cause = { origin };
    instance.pushUndoStop();
    instance.executeEdits(origin, editsIn(model(), changesBetween(code, withLineFeeds(next))));
    instance.pushUndoStop();
    cause = null;
  }

  const write: Editor["write"] = (file, text, by) => {
    if (project && !(file in project.files)) project.create(file, "", { show: false });
    const target = project?.viewOf({ path: file }).model ?? model();
    const changes = finestChanges(target.getValue(), text);
    // Text that arrives just at the cursor must not become a selection, which the next key would type over.
    const cursors = instance.getSelections()?.every((selection) => selection.isEmpty());
    cause = by;
    target.pushStackElement();
    target.pushEditOperations(null, editsIn(target, changes), () => null);
    target.pushStackElement();
    cause = null;
    if (cursors && instance.getSelections()?.some((selection) => !selection.isEmpty()))
      instance.setPosition(instance.getSelection()?.getStartPosition() as Monaco.Position, BY_AGENT);
    // Only the open file's changes reach the listener above.
    if (!project || target === model() || changes.length === 0) return;
    project.files = { ...project.files, [file]: target.getValue() };
    session.keepCode(attempt, all(), text);
    session.log.edit({ attempt, path: file, code: target.getValue(), changes, ...by });
  };

  const marks = instance.createDecorationsCollection();
  function claimEdits(claim: (inserted: string) => Origin | null): () => void {
    claims.add(claim);
    return () => claims.delete(claim);
  }

  return {
    monaco,
    instance,
    project,
    code: () => code,
    path,
    all,
    open: (file) => project?.show({ path: file }) ?? false,
    lock(value) {
      locked = value;
      applyLock();
    },
    selection() {
      const [offset, length] = selectedIn(instance, instance.getSelection());
      return { offset, length };
    },
    hasFocus: () => instance.getContainerDomNode().contains(document.activeElement),
    replaceCode(next, origin) {
      if (typeof next === "string") return replaceText(next, origin);
      for (const [file, text] of Object.entries(next)) {
        if (!project?.show({ path: file })) project?.create(file);
        replaceText(text, origin);
      }
    },
    write,
    remove: (file) => project && Object.keys(project.files).length > 1 && project.remove(file),
    showNotes: lineNotes(monaco, instance, () => (project?.open.written ? undefined : (path() ?? MAIN_FILE))),
    noteAssistantCopy: clipboard.noteAssistantCopy,
    markLines(lines) {
      if (!lines) return marks.clear();
      const range = new monaco.Range(lines.startLine, 1, lines.endLine, 1);
      marks.set([{ range, options: { isWholeLine: true, className: "cited-lines" } }]);
      instance.revealRangeInCenterIfOutsideViewport(range);
    },
    ghostText: (listener) => createGhostText({ monaco, instance, claimEdits }, listener),
  };
}

function trackCursor(
  monaco: typeof Monaco,
  instance: Monaco.editor.IStandaloneCodeEditor,
  onRest: (selected: Selected) => void,
): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  instance.onDidChangeCursorSelection(({ selection, modelVersionId, oldModelVersionId, reason, source }) => {
    clearTimeout(timer);
    const isPushed = reason === monaco.editor.CursorChangeReason.RecoverFromMarkers || source === BY_AGENT;
    if (modelVersionId === oldModelVersionId && !isPushed)
      timer = setTimeout(onRest, CURSOR_REST_MS, selectedIn(instance, selection));
  });
  instance.onWillChangeModel(() => clearTimeout(timer));
  instance.onDidDispose(() => clearTimeout(timer));
}
