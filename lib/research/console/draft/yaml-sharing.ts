import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  visit,
  type YAMLMap,
} from "yaml";

// Anchors, aliases and merge keys let several places share one value. A form edits one place, so these
// functions end the sharing there first, without changing what the document says.

/** A copy that has no anchor or alias in it. */
export function plainCopy(document: Document, node: Node): Node {
  const source = isAlias(node) ? (node.resolve(document) as Node) : node;
  const copy = source.clone() as Node;
  const copyOf = (child: unknown): unknown => (isNode(child) ? plainCopy(document, child) : child);
  if (isSeq(source) && isSeq(copy)) copy.items = source.items.map(copyOf);
  if (isMap(source) && isMap(copy)) {
    for (const [index, pair] of copy.items.entries()) pair.value = copyOf(source.items[index]?.value);
  }
  copy.anchor = undefined;
  if (isAlias(node)) Object.assign(copy, { comment: node.comment, commentBefore: node.commentBefore });
  return copy;
}

/** Gives this node's aliases a value of their own, which they go on sharing unless `apart` is set. */
export function release(document: Document, node: Node, apart = false): void {
  const { anchor } = node;
  if (!anchor) return;
  const aliases = new Set<Node>();
  visit(document, {
    Alias(_key, alias) {
      if (alias.source === anchor && alias.resolve(document) === node) aliases.add(alias);
    },
  });
  const heirs = apart ? [...aliases] : [...aliases].slice(0, 1);
  const copies = new Map(heirs.map((alias) => [alias, plainCopy(document, alias)]));
  for (const copy of copies.values()) if (heirs.length < aliases.size) copy.anchor = anchor;
  visit(document, { Alias: (_key, alias) => copies.get(alias) });
  node.anchor = undefined;
}

/** For a node that is about to be replaced, removed or moved. */
export function releaseWithin(document: Document, node: unknown): void {
  if (!isNode(node)) return;
  const anchored: Node[] = [];
  visit(node, { Value: (_key, value) => void (value.anchor && anchored.push(value)) });
  for (const value of anchored) release(document, value, true);
}

function isMergeKey({ key }: Pair): boolean {
  return isScalar(key) && (typeof key.value === "symbol" || key.value === "<<");
}

export function pairOf(map: YAMLMap, name: string | number): Pair | undefined {
  return map.items.find(({ key }) => String(isScalar(key) ? key.value : key) === String(name));
}

/** Writes out the keys that `<<` brings into a map. */
export function flattenMerges(document: Document, map: YAMLMap): void {
  for (const merge of map.items.filter(isMergeKey)) {
    releaseWithin(document, merge.value);
    const value = plainCopy(document, merge.value as Node);
    let position = map.items.indexOf(merge);
    map.items.splice(position, 1);
    for (const source of (isSeq(value) ? value.items : [value]).filter(isMap)) {
      flattenMerges(document, source);
      const missing = source.items.filter(({ key }) => !pairOf(map, String(key)));
      map.items.splice(position, 0, ...missing);
      position += missing.length;
    }
  }
}
