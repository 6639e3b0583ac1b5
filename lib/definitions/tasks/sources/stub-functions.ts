import {
  type Block,
  blocksOf,
  type Line,
  linesOf,
  nameOf,
  signatureOf,
  stringIn,
  textOf,
} from "./python-source";

/** The module with the bodies of its functions and methods taken out. Signatures and docstrings stay. */
export function stubFunctions(source: string): string {
  const stubbed = stubLines(linesOf(source));
  return stubbed.trimEnd() === source.trimEnd() ? source : stubbed;
}

function stubLines(lines: Line[]): string {
  return blocksOf(lines)
    .map((block) => (nameOf("def", block) ? stub(block) : block.head.text + stubLines(block.body)))
    .join("");
}

function stub(block: Block): string {
  const code = block.body.filter(({ indent }) => indent !== null);
  const docstring = code[0] && stringIn(code[0]) !== undefined ? code[0].text : "";
  const signature = signatureOf(block);
  const rest = code.slice(docstring ? 1 : 0).map(({ text }) => text);
  const work = code.length > 0 ? rest.join("") : block.head.text.slice(signature.length);
  // An abstract method or a protocol has nothing to take out.
  if (/^\s*(pass|\.\.\.)?\s*$/.test(work)) return textOf(block);
  const indent = code[0]?.indent ?? `${block.head.indent}    `;
  return `${signature}\n${docstring}${indent}raise NotImplementedError\n`;
}
