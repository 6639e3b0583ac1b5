/** A file's text, or the bytes of a file that is not UTF-8 text. */
export type Content = string | { base64: string };

/** Files by path, with `/` between folders. */
export type Tree = Readonly<Record<string, Content>>;

const MAX_PATH_CHARACTERS = 200;
/** What Windows, macOS or Linux cannot store in a name, since exports are unpacked on all three. */
const UNSAFE_NAME = /[\\<>:"|?*\p{C}]|^ |[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;
const IMAGE_TYPES = new Map([
  ["gif", "image/gif"],
  ["jpeg", "image/jpeg"],
  ["jpg", "image/jpeg"],
  ["png", "image/png"],
  ["svg", "image/svg+xml"],
  ["webp", "image/webp"],
]);

/** Whether the path stays inside its folder, and can be both a file's name and an object's key. */
export function isSafePath(path: string): boolean {
  const isKey = !(path in Object.prototype);
  return (
    isKey && path.length <= MAX_PATH_CHARACTERS && !path.split("/").some((name) => UNSAFE_NAME.test(name))
  );
}

/** The path that a new one cannot exist beside: the same name in any letter case, or a file where a folder is. */
export function clashingPath(path: string, others: Iterable<string>): string | undefined {
  const own = `${path.toLowerCase()}/`;
  return [...others].find((other) => {
    const theirs = `${other.toLowerCase()}/`;
    return own.startsWith(theirs) || theirs.startsWith(own);
  });
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function filterTree<Value>(
  tree: Readonly<Record<string, Value>>,
  keep: (path: string, content: Value) => boolean,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(tree).filter(([path, content]) => keep(path, content)));
}

/** The files in a folder, by their paths within it. */
export function subtree(tree: Tree, folder: string): Tree {
  const inside = Object.entries(tree).filter(([path]) => path.startsWith(`${folder}/`));
  return Object.fromEntries(inside.map(([path, content]) => [path.slice(folder.length + 1), content]));
}

export function inFolder(tree: Tree, folder: string): Tree {
  return Object.fromEntries(Object.entries(tree).map(([path, content]) => [`${folder}/${path}`, content]));
}

export function textFiles(tree: Tree): Record<string, string> {
  return filterTree(tree, (_path, content) => typeof content === "string") as Record<string, string>;
}

export function sameContent(a: Content | undefined, b: Content | undefined): boolean {
  return typeof a === "object" && typeof b === "object" ? a.base64 === b.base64 : a === b;
}

export function bytesOf(content: Content): Uint8Array<ArrayBuffer> {
  if (typeof content === "string") return new TextEncoder().encode(content);
  const binary = atob(content.base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function sizeOf(content: Content): number {
  return typeof content === "string" ? bytesOf(content).length : Math.floor(content.base64.length * 0.75);
}

export function asBinary(bytes: Uint8Array): { base64: string } {
  let binary = "";
  for (let start = 0; start < bytes.length; start += 8192)
    binary += String.fromCharCode(...bytes.subarray(start, start + 8192));
  return { base64: btoa(binary) };
}

/** Text if the bytes are UTF-8 text. Nothing about them changes. */
export function contentOf(bytes: Uint8Array): Content {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes("\0") ? asBinary(bytes) : text;
  } catch {
    return asBinary(bytes);
  }
}

export function isImage(path: string): boolean {
  return IMAGE_TYPES.has(extensionOf(path));
}

/** A URL for an `<img>`, in which an SVG file's scripts do not run. */
export function imageUrl(path: string, content: Content): string {
  const { base64 } = typeof content === "string" ? asBinary(bytesOf(content)) : content;
  return `data:${IMAGE_TYPES.get(extensionOf(path))};base64,${base64}`;
}

function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1).toLowerCase();
}
