/** The task's file that an image in its statement names. Markdown's URLs are percent-encoded. */
export function imagePath(source: string): string {
  const path = source.replace(/^\.\//, "");
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

export function imagesNamedIn(statement: string): string[] {
  const images = statement.matchAll(/!\[[^\]\n]*\]\((?:<([^>\n]+)>|([^\s)]+))/g);
  return [...images].map(([, bracketed, bare = ""]) => imagePath(bracketed ?? bare));
}
