import type { OutputChunk } from "./run-result";

const COLOURS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"] as const;
export type TerminalColour = (typeof COLOURS)[number];

interface Look {
  colour?: TerminalColour;
  bold?: boolean;
  underline?: boolean;
}
export type TerminalSpan = OutputChunk & Look;

/** A control sequence, a title or link, another escape, or one character. Output may stop in the middle of one. */
const TOKEN =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
  /\x1b\[([0-?]*)[ -/]*([@-~]|$)|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|\x1b[ -/]*[0-~]?|./gsu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const CONTROL = /[\x07\x08\r\x1b]/;

interface Cell {
  character: string;
  channel: OutputChunk["channel"];
  look: Look;
}

/** Output as a terminal shows it: with colours, and with what was overwritten or erased gone. */
export function asInTerminal(output: readonly OutputChunk[]): readonly TerminalSpan[] {
  if (!output.some(({ text }) => CONTROL.test(text))) return output;
  const screen = new Screen();
  for (const { channel, text } of output) {
    for (const [token, parameters, command] of text.matchAll(TOKEN)) {
      if (command) screen.obey(command, (parameters ?? "").split(";").map(Number));
      else if (!token.startsWith("\x1b")) screen.write(token, channel);
    }
  }
  return screen.spans();
}

class Screen {
  private lines: Cell[][] = [[]];
  private row = 0;
  private column = 0;
  private look: Look = {};

  write(character: string, channel: Cell["channel"]): void {
    if (character === "\r") this.column = 0;
    else if (character === "\b") this.column = Math.max(0, this.column - 1);
    else if (character === "\n") {
      this.lines[++this.row] ??= [];
      this.column = 0;
    } else if (character !== "\x07") {
      const line = this.lines[this.row] ?? [];
      // Blanks are not made up, so that a short output cannot grow into a huge one.
      this.column = Math.min(this.column, line.length);
      line[this.column++] = { character, channel, look: this.look };
    }
  }

  obey(command: string, parameters: number[]): void {
    const [first = 0] = parameters;
    if (command === "m") this.look = restyled(this.look, parameters);
    else if (command === "K") this.lines[this.row]?.splice(first === 0 ? this.column : 0);
    else if (command === "G") this.column = Math.max(0, (first || 1) - 1);
    else if (command === "A") this.row = Math.max(0, this.row - (first || 1));
    else if (command === "H" && first <= 1) [this.row, this.column] = [0, 0];
    else if (command === "J" && first >= 2) [this.lines, this.row] = [[[]], 0];
    else if (command === "J" && first === 0) {
      this.lines.splice(this.row + 1);
      this.lines[this.row]?.splice(this.column);
    }
  }

  spans(): TerminalSpan[] {
    const spans: TerminalSpan[] = [];
    let previous: Cell | undefined;
    for (const [row, line] of this.lines.entries()) {
      if (row > 0) {
        const last = spans.at(-1);
        if (last) last.text += "\n";
        else spans.push({ channel: "stdout", text: "\n" });
      }
      for (const cell of line) {
        const last = spans.at(-1);
        if (last && cell.look === previous?.look && cell.channel === previous.channel)
          last.text += cell.character;
        else spans.push({ channel: cell.channel, text: cell.character, ...cell.look });
        previous = cell;
      }
    }
    return spans;
  }
}

/** Backgrounds and colours beyond the basic sixteen are left out, since they may be unreadable in either theme. */
function restyled(before: Look, parameters: number[]): Look {
  let look = { ...before };
  const codes = [...parameters];
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    if (code === 0) look = {};
    else if (code === 1 || code === 22) look.bold = code === 1;
    else if (code === 4 || code === 24) look.underline = code === 4;
    else if (code === 38 || code === 48) {
      const [mode, index = 0] = codes.splice(0, codes[0] === 5 ? 2 : 4);
      if (code === 38) look.colour = mode === 5 && index < 16 ? COLOURS[index % 8] : undefined;
    } else if ((code >= 30 && code <= 39) || (code >= 90 && code <= 97)) look.colour = COLOURS[code % 10];
  }
  return look;
}
