/** Comments, strings (finished or not), escaped line ends, brackets and line ends. */
const TOKENS =
  /#.*|("""|''')(?:\\[\s\S]|[^\\])*?(?:\1|$)|(["'])(?:\\[\s\S]|(?!\2)[^\\\n])*\2?|\\\n|[()[\]{}\n]/g;

/** Whether two offsets lie in one logical line of Python. The code does not have to parse. */
export function inOneStatement(code: string, one: number, other: number): boolean {
  const [start, end] = [Math.min(one, other), Math.max(one, other)];
  if (!code.slice(start, end).includes("\n")) return true;
  let depth = 0;
  for (const { 0: token, index } of code.slice(0, end).matchAll(TOKENS)) {
    if ("([{".includes(token)) depth += 1;
    else if (")]}".includes(token)) depth = Math.max(depth - 1, 0);
    else if (token === "\n" && depth === 0 && index >= start) return false;
  }
  return true;
}
