"use client";

import clsx from "clsx";
import { type ComponentProps, createContext, memo, type ReactNode, useContext } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import remarkGfm from "remark-gfm";
import { CodeBlock } from "./code-block";
import { Picture } from "./picture";
import { remarkKeepCode } from "./remark-keep-code";

const CopyListener = createContext<((text: string) => void) | undefined>(undefined);

const Copyable = createContext(true);

const Images = createContext<MarkdownProps["images"]>(undefined);

function FencedCode({ node }: ExtraProps): ReactNode {
  const onCopy = useContext(CopyListener);
  const copyable = useContext(Copyable);
  const [element] = node?.children ?? [];
  if (element?.type !== "element") return null;
  const code = element.children.map((child) => (child.type === "text" ? child.value : "")).join("");
  const language = /language-(\S+)/.exec(String(element.properties.className ?? ""))?.[1];
  return <CodeBlock code={code.replace(/\n$/, "")} language={language} onCopy={onCopy} copyable={copyable} />;
}

/** Only an image that the caller has. Loading any other would tell its host about the participant. */
function OwnImage({ src, alt }: ComponentProps<"img">): ReactNode {
  const url = useContext(Images)?.(String(src));
  return url ? <Picture url={url} alt={alt ?? ""} /> : <span>{alt}</span>;
}

const COMPONENTS: Components = {
  pre: FencedCode,
  img: OwnImage,
  a: ({ href, children }) =>
    /^(https?:|mailto:)/i.test(href ?? "") ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <span>{children}</span>
    ),
};

const PLUGINS = [remarkGfm, remarkKeepCode];

const Part = memo(function Part({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
});

interface MarkdownProps {
  /** Given in parts, only those that change are parsed again. */
  children: string | string[];
  className?: string;
  onCopy?(text: string): void;
  /** Whether its code has a Copy button. */
  copyable?: boolean;
  /** Gives the URL to show for an image's source. */
  images?(source: string): string | undefined;
}

/** Safe for text from models and participants: HTML stays text, and nothing remote loads. */
export const Markdown = memo(function Markdown({
  children,
  className,
  onCopy,
  copyable = true,
  images,
}: MarkdownProps): ReactNode {
  return (
    <div className={clsx("markdown prose prose-sm max-w-none", className)}>
      <CopyListener value={onCopy}>
        <Copyable value={copyable}>
          <Images value={images}>
            {[children].flat().map((text, place) => (
              <Part key={place} text={text} />
            ))}
          </Images>
        </Copyable>
      </CopyListener>
    </div>
  );
});
