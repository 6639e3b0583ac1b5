import clsx from "clsx";
import { type ReactNode, useMemo } from "react";
import { reveal } from "@/components/ui/reveal";
import type { OutputChunk } from "@/lib/base/python/run-result";
import { asInTerminal, type TerminalColour } from "@/lib/base/python/terminal";

const CHANNEL_CLASS = { stdout: "", stderr: "text-danger", stdin: "text-accent" };
const COLOUR_CLASS: Record<TerminalColour, string> = {
  black: "text-muted",
  red: "text-danger",
  green: "text-success",
  yellow: "text-warning",
  blue: "text-accent",
  magenta: "text-fuchsia-700 dark:text-fuchsia-300",
  cyan: "text-cyan-800 dark:text-cyan-300",
  white: "text-ink",
};

interface OutputTextProps {
  output: readonly OutputChunk[];
  /** Text to mark where it first stands. */
  highlight?: string | null;
  /** Makes each place in a traceback a link. */
  goTo?: GoTo;
}

export type GoTo = (path: string, line: number) => void;

const PLACE = /(File "[^"\n<]+", line \d+)/;

export function PlaceLink({
  path,
  line,
  goTo,
  children,
}: {
  path: string;
  line: number;
  goTo?: GoTo;
  children: string;
}): ReactNode {
  if (!goTo) return children;
  return (
    <button
      type="button"
      className="cursor-pointer select-text text-left underline underline-offset-2 hover:text-accent"
      onClick={() => goTo(path, line)}
    >
      {children}
    </button>
  );
}

function withLinks(text: string, goTo: GoTo): ReactNode {
  return text.split(PLACE).map((part, index) => {
    const [, path = "", line = ""] = part.split('"');
    return index % 2 === 0 ? (
      part
    ) : (
      <PlaceLink key={index} path={path} line={Number(line.slice(", line ".length))} goTo={goTo}>
        {part}
      </PlaceLink>
    );
  });
}

export function OutputText({ output, highlight, goTo }: OutputTextProps): ReactNode {
  const spans = useMemo(() => asInTerminal(output), [output]);
  const marked = highlight ? spans.findLastIndex((chunk) => chunk.text.includes(highlight)) : -1;
  return (
    <pre translate="no" className="wrap-anywhere whitespace-pre-wrap font-mono text-xs leading-relaxed">
      {spans.map(({ channel, text, colour, bold, underline }, index) => {
        const start = highlight && index === marked ? text.indexOf(highlight) : -1;
        return (
          <span
            key={index}
            className={clsx(
              colour ? COLOUR_CLASS[colour] : CHANNEL_CLASS[channel],
              bold && "font-bold",
              underline && "underline",
            )}
          >
            {highlight && start >= 0 ? (
              <>
                {text.slice(0, start)}
                <mark
                  ref={reveal}
                  className="rounded-sm bg-warning-soft text-inherit outline outline-warning"
                >
                  {highlight}
                </mark>
                {text.slice(start + highlight.length)}
              </>
            ) : goTo && channel === "stderr" ? (
              withLinks(text, goTo)
            ) : (
              text
            )}
          </span>
        );
      })}
    </pre>
  );
}
