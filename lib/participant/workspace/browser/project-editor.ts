import type * as Monaco from "monaco-editor";
import { createStore, type StoreApi } from "zustand/vanilla";
import { type Content, isImage, type Tree } from "@/lib/base/shared/file-tree";
import { LIMITS } from "@/lib/base/shared/limits";
import type { ClientEvent, TimedEvent } from "@/lib/definitions/events/event";
import { type Files, reduceFiles, textOf, without } from "@/lib/definitions/files/files";
import { firstFile } from "../first-file";
import { earlierWork, sameTab, type Tab, withDeleted } from "../project-state";

/** It does not change with a keystroke, so typing renders nothing. */
export interface ProjectState {
  editable: string[];
  open: Tab;
  tabs: Tab[];
  /** Each with its last text, so that it can be restored. */
  deleted: Files;
  /** What the last Run wrote. After a reload, a large file's content is gone. */
  written: Readonly<Record<string, Content | undefined>>;
}

export interface ProjectOptions {
  files: Files;
  readOnly: Tree;
  entry: string | null;
  /** This attempt's events from earlier pages. */
  history: readonly TimedEvent[];
  record(event: ClientEvent): void;
}

interface View {
  model: Monaco.editor.ITextModel;
  place?: Monaco.editor.ICodeEditorViewState | null;
}

export function languageOf(path: string): string {
  return path.endsWith(".py") ? "python" : "plaintext";
}

/** Shows a project's files in one editor. Each keeps its own cursor and undo history, also when it is renamed. */
export class ProjectEditor {
  readonly state: StoreApi<ProjectState>;
  files: Files;
  private readonly views = new Map<string, View>();

  constructor(
    private readonly monaco: typeof Monaco,
    private readonly instance: Monaco.editor.IStandaloneCodeEditor,
    readonly options: ProjectOptions,
  ) {
    const { files, readOnly, entry, history } = options;
    const { opened, deleted } = earlierWork(history);
    const tabs = opened.filter((path) => path in files || path in readOnly).map((path) => ({ path }));
    const open = tabs.at(-1) ?? { path: firstFile(files, entry) };
    this.files = files;
    this.state = createStore(() => ({
      editable: Object.keys(files),
      open,
      tabs: tabs.length > 0 ? tabs : [open],
      deleted,
      written: {},
    }));
    const unused = instance.getModel();
    this.attach(open);
    unused?.dispose();
    instance.onDidDispose(() => {
      for (const { model } of this.views.values()) model.dispose();
    });
  }

  get open(): Tab {
    return this.state.getState().open;
  }

  isEditable({ path, written }: Tab = this.open): boolean {
    return !written && path in this.files;
  }

  contentOf({ path, written }: Tab): Content | undefined {
    return written ? this.state.getState().written[path] : (this.files[path] ?? this.options.readOnly[path]);
  }

  /** False if there is no such file. */
  show(tab: Tab): boolean {
    const { open, tabs, written } = this.state.getState();
    if (tab.written ? !(tab.path in written) : this.contentOf(tab) === undefined) return false;
    if (sameTab(tab, open)) return true;
    const left = this.views.get(keyOf(open));
    if (left) left.place = this.instance.saveViewState();
    this.state.setState({
      open: tab,
      tabs: tabs.some((other) => sameTab(other, tab)) ? tabs : [...tabs, tab],
    });
    this.attach(tab);
    this.options.record({ type: "file_opened", path: tab.path, ...(tab.written && { written: true }) });
    return true;
  }

  goTo(path: string, lineNumber: number): void {
    if (!this.show({ path })) return;
    const line = Math.min(lineNumber, this.instance.getModel()?.getLineCount() ?? 1);
    this.instance.setPosition({
      lineNumber: line,
      column: this.instance.getModel()?.getLineFirstNonWhitespaceColumn(line) || 1,
    });
    this.instance.revealLineInCenterIfOutsideViewport(line);
    this.instance.focus();
  }

  closeTab(tab: Tab): void {
    const { tabs, open } = this.state.getState();
    const index = tabs.findIndex((other) => sameTab(other, tab));
    const next = tabs[index + 1] ?? tabs[index - 1] ?? { path: firstFile(this.files, this.options.entry) };
    if (sameTab(tab, open)) this.show(next);
    this.state.setState((state) => ({ tabs: state.tabs.filter((other) => !sameTab(other, tab)) }));
  }

  /** With a deleted file's text, this restores it. */
  create(path: string, code = "", { show = true } = {}): void {
    this.state.setState(({ deleted }) => ({
      deleted: deleted[path] === code ? without(deleted, path) : deleted,
    }));
    this.change({ type: "file_created", path, code });
    if (show) this.show({ path });
  }

  rename(from: string, path: string): void {
    const view = this.views.get(keyOf({ path: from }));
    this.views.delete(keyOf({ path: from }));
    if (view) this.views.set(keyOf({ path }), view);
    if (view) this.monaco.editor.setModelLanguage(view.model, languageOf(path));
    const moved = (tab: Tab): Tab => (sameTab(tab, { path: from }) ? { path } : tab);
    this.change({ type: "file_renamed", from, path }, ({ open, tabs }) => ({
      open: moved(open),
      tabs: tabs.map(moved),
    }));
  }

  remove(path: string): void {
    const text = textOf(this.files, path);
    this.change({ type: "file_deleted", path }, ({ deleted }) => ({
      deleted: withDeleted(deleted, path, text),
    }));
    this.closeTab({ path });
    this.forget({ path });
  }

  setWritten(written: ProjectState["written"]): void {
    const before = this.state.getState();
    this.state.setState({ written });
    for (const tab of before.tabs)
      if (tab.written && !(tab.path in written) && !sameTab(tab, this.open)) this.closeTab(tab);
    if (this.open.written && !(this.open.path in written)) this.closeTab(this.open);
    for (const path of Object.keys(before.written)) this.forget({ path, written: true });
    if (this.open.written) this.attach(this.open);
  }

  private change(event: ClientEvent, more?: (state: ProjectState) => Partial<ProjectState>): void {
    this.files = reduceFiles(this.files, event);
    this.state.setState((state) => ({ editable: Object.keys(this.files), ...more?.(state) }));
    this.options.record(event);
  }

  private attach(tab: Tab): void {
    const { model, place } = this.viewOf(tab);
    this.instance.setModel(model);
    if (place) this.instance.restoreViewState(place);
  }

  viewOf(tab: Tab): View {
    let view = this.views.get(keyOf(tab));
    if (!view) {
      const content = this.contentOf(tab);
      const text =
        typeof content === "string" && !isImage(tab.path) ? content.slice(0, LIMITS.codeCharacters) : "";
      view = { model: this.monaco.editor.createModel(text, languageOf(tab.path)) };
      view.model.setEOL(this.monaco.editor.EndOfLineSequence.LF);
      this.views.set(keyOf(tab), view);
    }
    return view;
  }

  private forget(tab: Tab): void {
    this.views.get(keyOf(tab))?.model.dispose();
    this.views.delete(keyOf(tab));
  }
}

function keyOf({ path, written }: Tab): string {
  return `${written ? "written" : "project"}/${path}`;
}
