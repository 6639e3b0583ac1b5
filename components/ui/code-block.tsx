"use client";

import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import python from "highlight.js/lib/languages/python";
import { createLowlight } from "lowlight";
import { memo, type ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { CopyButton } from "./copy-button";

const lowlight = createLowlight({ python });

interface CodeBlockProps {
  code: string;
  /** Python unless it says otherwise. Other languages are shown plain. */
  language?: string;
  onCopy?(text: string): void;
  copyable?: boolean;
}

export const CodeBlock = memo(function CodeBlock({
  code,
  language = "python",
  onCopy,
  copyable = true,
}: CodeBlockProps): ReactNode {
  const isPython = /^py(thon)?3?$/i.test(language);
  return (
    <div className="not-prose my-2 overflow-hidden rounded-md border bg-canvas" translate="no">
      {copyable && (
        <div className="flex select-none justify-end border-b px-0.5">
          <CopyButton text={code} onCopy={onCopy} />
        </div>
      )}
      <pre
        tabIndex={0}
        className="overflow-x-auto px-3 py-2 font-mono text-xs leading-relaxed -outline-offset-2"
      >
        <code>
          {isPython ? toJsxRuntime(lowlight.highlight("python", code), { Fragment, jsx, jsxs }) : code}
        </code>
      </pre>
    </div>
  );
});
