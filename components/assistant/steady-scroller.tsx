"use client";

import { Component, type ReactNode, type RefObject } from "react";
import type { Rows } from "@/lib/participant/assistant/pane/cards";

/** The card to hold still: the first of these that there is. */
const IN_USE = ["[data-card]:focus-within", "[data-card]:hover", "[data-card][data-open]"];

interface SteadyScrollerProps {
  rows: Rows;
  scroller: RefObject<HTMLDivElement | null>;
  children: ReactNode;
}

type Anchor = { card: Element; top: number } | null;

/**
 * Cards differ in height, so replacing those above the card in use would move it. This scrolls or pads the
 * list by the difference. Only a class can measure just before React changes the page.
 */
export class SteadyScroller extends Component<SteadyScrollerProps> {
  override getSnapshotBeforeUpdate({ rows, scroller }: SteadyScrollerProps): Anchor {
    if (rows === this.props.rows) return null;
    const card = IN_USE.map((selector) => scroller.current?.querySelector(selector)).find(Boolean);
    return card ? { card, top: card.getBoundingClientRect().top } : null;
  }

  override componentDidUpdate(
    { rows, scroller }: SteadyScrollerProps,
    _state: unknown,
    anchor: Anchor,
  ): void {
    const box = scroller.current;
    const content = box?.firstElementChild;
    if (rows === this.props.rows || !box || !(content instanceof HTMLElement)) return;
    Object.assign(content.style, { paddingTop: "", minHeight: "" });
    if (!anchor?.card.isConnected) return;
    const scroll = box.scrollTop + anchor.card.getBoundingClientRect().top - anchor.top;
    if (scroll < 0) content.style.paddingTop = `${-scroll}px`;
    else content.style.minHeight = `calc(100% + ${scroll}px)`;
    box.scrollTop = scroll;
  }

  override render(): ReactNode {
    return (
      <div
        ref={this.props.scroller}
        className="h-full overflow-y-auto overflow-x-hidden [overflow-anchor:none]"
      >
        {/* As wide with a scroll bar as without, so that an arrival never rewraps an open card. */}
        <div className="w-[100cqw] px-3">{this.props.children}</div>
      </div>
    );
  }
}
