import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { keepTextAsTyped, MAX_YAML_CHARACTERS } from "@/lib/base/input/yaml";
import { studySchema } from "@/lib/definitions/study/schema/study";
import { inOwnLayout, printOptionsFor } from "./yaml-layout";
import { flattenMerges, pairOf, plainCopy, release, releaseWithin } from "./yaml-sharing";

export type Path = (string | number)[];

export type YamlEdit =
  /** Undefined removes the key or item. */
  { path: Path; value: unknown } | { path: Path; renameTo: string } | { path: Path; moveTo: number };

type Collection = YAMLMap | YAMLSeq;

/** As the server reads it, so that a completion code of 007 is not shown, or written back, as 7. */
function parse(text: string): Document {
  const document = parseDocument(text, { merge: true });
  keepTextAsTyped(document, studySchema);
  return document;
}

/** What a document says before any schema judges it, or null unless it is a readable map. */
export function readYaml(text: string): Record<string, unknown> | null {
  if (text.length > MAX_YAML_CHARACTERS) return null;
  const document = parse(text);
  if (document.errors.length > 0 || !isMap(document.contents)) return null;
  try {
    // Through JSON, so that no two places share an object and a value that holds itself is refused.
    return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 1000 })));
  } catch {
    return null;
  }
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key)
        ? Reflect.get(value, key)
        : undefined,
    data,
  );
}

/** Changes the values at these paths and no others, and keeps comments and layout. */
export function editYaml(text: string, edits: YamlEdit[]): string {
  const document = parse(text);
  const options = printOptionsFor(text);
  const before = document.toString(options);
  for (const edit of edits) applyEdit(document, edit);
  const after = document.toString(options);
  const meant = JSON.stringify(document.toJS({ maxAliasCount: 1000 }));
  for (const candidate of inOwnLayout({ written: text, before, after })) {
    if (JSON.stringify(readYaml(candidate)) === meant) return candidate;
  }
  return after;
}

function applyEdit(document: Document, edit: YamlEdit): void {
  const key = edit.path.at(-1);
  if (key === undefined) return;
  if ("value" in edit && edit.value === undefined) {
    if (valueAt(document.toJS({ maxAliasCount: 1000 }), edit.path) === undefined) return;
  }
  const parent = ownParent(document, edit.path);
  if ("renameTo" in edit) {
    const pair = isMap(parent) ? pairOf(parent, key) : undefined;
    if (pair) pair.key = withComments(document.createNode(edit.renameTo), pair.key);
  } else if ("moveTo" in edit) {
    for (const item of parent.items) releaseWithin(document, item);
    if (isSeq(parent)) parent.items.splice(edit.moveTo, 0, ...parent.items.splice(Number(key), 1));
  } else {
    const old = childOf(parent, key);
    if (isNode(old)) release(document, old);
    releaseWithin(document, old);
    if (edit.value === undefined) parent.delete(isMap(parent) ? pairOf(parent, key)?.key : key);
    else setChild(document, parent, key, withComments(nodeFor(document, edit.value), old));
  }
}

/** The collection that holds the path's last key, made if missing and shared with nothing. */
function ownParent(document: Document, path: Path): Collection {
  let parent = document.contents as Collection;
  for (const [depth, key] of path.entries()) {
    release(document, parent);
    if (isMap(parent)) flattenMerges(document, parent);
    if (depth === path.length - 1) break;
    const found = childOf(parent, key);
    const own = isAlias(found) ? plainCopy(document, found) : found;
    if (!isCollection(own)) releaseWithin(document, own);
    const child = isCollection(own)
      ? own
      : document.createNode(typeof path[depth + 1] === "number" ? [] : {});
    setChild(document, parent, key, child);
    parent = child as Collection;
  }
  if (parent.items.length === 0) parent.flow = false;
  return parent;
}

function childOf(parent: Collection, key: string | number): unknown {
  return isMap(parent) ? pairOf(parent, key)?.value : parent.items[Number(key)];
}

function setChild(document: Document, parent: Collection, key: string | number, child: Node): void {
  if (isSeq(parent)) {
    parent.items[Number(key)] = child;
    return;
  }
  const pair = pairOf(parent, key);
  if (pair) pair.value = child;
  else parent.items.push(document.createPair(key, child));
}

function nodeFor(document: Document, value: unknown): Node {
  const node: Node = document.createNode(value, { aliasDuplicateObjects: false });
  if (isSeq(node) && node.items.every(isScalar)) node.flow = true;
  // A block cannot hold text that is only white space.
  if (isScalar(node) && typeof value === "string" && value.trim() === "") node.type = "QUOTE_DOUBLE";
  return node;
}

function withComments(node: Node, old: unknown): Node {
  if (!isNode(old)) return node;
  const { comment, commentBefore, spaceBefore } = old;
  return Object.assign(node, { comment, commentBefore, spaceBefore });
}
