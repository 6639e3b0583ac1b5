const OFFER = ".ghost-text, .ghost-text-decoration, .ghost-text-decoration-preview, .suggest-widget.visible";

/** Tab indents, so it cannot leave an editor. After Esc it moves the focus instead, in every editor of the page. */
export function leaveEditorsByEscapeThenTab(): void {
  let escaped = false;
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Shift") return;
    const editor = event.target instanceof Element ? event.target.closest(".monaco-editor") : null;
    // Monaco never sees the key, so the browser handles it.
    if (editor && escaped && event.key === "Tab") event.stopPropagation();
    // Someone who dismisses a completion or cancels a composition is still typing.
    escaped = event.key === "Escape" && !event.isComposing && editor?.querySelector(OFFER) === null;
  }
  addEventListener("keydown", onKeyDown, { capture: true });
  addEventListener("pointerdown", () => (escaped = false), { capture: true });
}
