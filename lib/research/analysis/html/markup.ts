const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** Safe in an element's text and in a quoted attribute. */
export function escapeHtml(value: string | number): string {
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

export function each<Item>(items: readonly Item[], render: (item: Item, index: number) => string): string {
  return items.map(render).join("");
}

/** A link that saves a chart, with no script and no server. */
export function svgDownloadLink(svg: string, fileName: string): string {
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg.toWellFormed())}`;
  const name = escapeHtml(fileName);
  return `<a class="download" download="${name}" href="${escapeHtml(href)}" aria-label="Download SVG: ${name}">Download SVG</a>`;
}
