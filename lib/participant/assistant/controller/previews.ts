import type { EventOf } from "@/lib/definitions/events/event";
import {
  asFields,
  type Code,
  changedFiles,
  codeAsText,
  codeLike,
  filesOf,
  sameCode,
} from "@/lib/definitions/files/files";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { findSource, type KeptPreview, type Source } from "../pane/pane";
import { draftOf, mergeKeepingBoth, rebaseProposal } from "../pane/proposal";
import { codeBefore, messageText } from "../pane/situation";
import { failed, type Parts } from "./parts";
import { openCode } from "./situation";

const EDIT_REST_MS = 500;

type Outcome = EventOf<"preview_closed">["outcome"];

/** A proposal, and the code that it was made for. */
interface Diff {
  base: Code;
  proposal: Code;
}

export interface Previews {
  /** Shows the preview that waits or was edited earlier. If there is none, asks for a new one. */
  open(source: Source): void;
  /** The participant changed the proposal in the diff. */
  edit(code: Code): void;
  accept(): void;
  /** Hides the diff and drops the participant's edits to it. */
  discardEdits(): void;
  /** Edits are kept for the next `open`. */
  close(outcome: "hidden" | "cancelled" | "interrupted"): void;
}

export interface PreviewUpkeep {
  /** Ends the preview that an earlier page left, and shows it again if the participant was editing it. */
  recover(): void;
  /** Cancels a preview that is not on screen if its card or reply has been removed. */
  cancelOrphan(): void;
}

export function createPreviews(context: Parts): Previews & PreviewUpkeep {
  const { workspace, api, store, setDraft } = context;
  const { attempt, editor } = workspace;
  let call = new AbortController();
  /** Set from the model's answer until the preview ends, whether or not it is on screen. */
  let diff: Diff | null = null;
  let cancelRest = (): void => {};

  function logEdit(): void {
    cancelRest();
    const { pane, drafts } = store.getState();
    const { preview } = pane;
    const text = preview && drafts[`preview:${preview.id}`];
    if (!preview || typeof text !== "string") return;
    const code: Code = editor.path() === undefined ? text : JSON.parse(text);
    if (!sameCode(code, preview.edited ?? preview.code))
      workspace.record({ type: "preview_edited", preview: preview.id, ...asFields(code) });
  }

  function edit(proposal: Code): void {
    const { preview } = store.getState().pane;
    if (!diff || !preview) return;
    diff = { ...diff, proposal };
    setDraft(`preview:${preview.id}`, codeAsText(proposal));
    cancelRest();
    cancelRest = workspace.after(EDIT_REST_MS, logEdit);
  }

  function close(outcome: Outcome, cause?: string): void {
    logEdit();
    const { preview } = store.getState().pane;
    call.abort();
    diff = null;
    if (!preview) return;
    const edited = preview.edited !== undefined && !sameCode(preview.edited, preview.code);
    workspace.record({ type: "preview_closed", preview: preview.id, outcome, edited, cause });
    setDraft(`preview:${preview.id}`, undefined);
  }

  /** Fits a proposal to the code as it is now. If that leaves nothing to offer, it ends the preview. */
  function fit(offer: Diff): Diff | null {
    const current = editor.all();
    const proposal = rebaseProposal({ ...offer, current });
    const changed = changedFiles(filesOf(current), filesOf(proposal ?? {}));
    if (proposal === null) close("failed", "code_changed");
    else if (Object.keys(changed).length === 0) close("nothing_to_merge");
    else diff = { base: current, proposal: codeLike(current, changed) };
    return diff;
  }

  function show(preview: string, offer: Diff): void {
    const code = fit(offer)?.proposal;
    if (code !== undefined) workspace.record({ type: "preview_shown", preview, ...asFields(code) });
  }

  async function merge(preview: string, text: string): Promise<void> {
    call = new AbortController();
    const { signal } = call;
    const base = editor.all();
    const response = await api
      .preview({ attempt, reference: preview, ...openCode(editor), text }, signal)
      .catch(failed);
    if (signal.aborted) return;
    if (response.outcome === "nothing_to_merge") return close("nothing_to_merge");
    if (response.outcome !== "ok") return close("failed", response.outcome);
    const offer = { base, proposal: response.code };
    // The diff covers the editor, so it never opens by itself for someone who has gone back to their code.
    // Waiting for a pause is not enough: their next keystroke could come at any moment.
    if (!editor.hasFocus() && sameCode(editor.all(), base)) show(preview, offer);
    else if (fit(offer)) workspace.record({ type: "preview_ready", preview });
  }

  /** The proposal and the edits are logged apart again, so that each line keeps its author. */
  function restore(preview: string, kept: KeptPreview): void {
    const current = editor.all();
    const base = codeBefore(
      workspace.history(),
      attempt,
      (event) => event.type === "preview_shown" && event.preview === kept.id,
    );
    const code = mergeKeepingBoth({ base, proposal: kept.code, current });
    diff = { base: current, proposal: code };
    workspace.record({ type: "preview_shown", preview, ...asFields(code), restores: kept.id });
    edit(mergeKeepingBoth({ base, proposal: kept.edited, current }));
    logEdit();
  }

  /** The code that a draft was written for. The log knows it, even after a reload. */
  function baseOf({ id }: Suggestion): Code {
    const history = workspace.history();
    const batch = history.find(
      (event): event is EventOf<"batch_shown"> =>
        event.type === "batch_shown" && event.suggestions.some((suggestion) => suggestion.id === id),
    )?.batch;
    return codeBefore(history, attempt, (event) => event.type === "batch_requested" && event.batch === batch);
  }

  function request({ source, sourceId }: Source, afterReload?: true): void {
    const { pane } = store.getState();
    const holder = findSource(pane, sourceId);
    const kept = pane.keptPreviews.find((preview) => preview.sourceId === sourceId);
    if (!kept && !holder) return;
    const preview = workspace.newId();
    workspace.record({ type: "preview_requested", preview, source, sourceId, afterReload });
    const card = holder?.kind === "suggestion" ? holder.suggestion : undefined;
    const draft = card && draftOf(card);
    if (kept) restore(preview, kept);
    else if (card && draft !== undefined) show(preview, { base: baseOf(card), proposal: draft });
    else if (holder) void merge(preview, messageText(holder));
  }

  return {
    open(source) {
      const { preview } = store.getState().pane;
      if (preview?.sourceId !== source.sourceId) {
        close(preview?.code === null ? "cancelled" : "hidden");
        request(source);
      } else if (preview.ready && diff) show(preview.id, diff);
    },
    edit,
    accept() {
      if (!diff) return;
      logEdit();
      // A reset that was begun before the diff appeared can be confirmed under it.
      const code = rebaseProposal({ ...diff, current: editor.all() });
      if (code !== null) editor.replaceCode(code, "preview");
      if (code === null) close("failed", "code_changed");
      else close("accepted");
    },
    discardEdits() {
      const code = store.getState().pane.preview?.code;
      if (code === null || code === undefined) return;
      edit(code);
      close("hidden");
    },
    close,
    recover() {
      const left = store.getState().pane.preview;
      close("interrupted");
      if (left && store.getState().pane.keptPreviews.some(({ id }) => id === left.id)) request(left, true);
    },
    cancelOrphan() {
      const { pane } = store.getState();
      if (pane.preview?.code === null && !findSource(pane, pane.preview.sourceId)) close("cancelled");
    },
  };
}
