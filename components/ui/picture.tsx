import type { ReactNode } from "react";

/** On white, because most charts are drawn for it and have no background of their own. */
export function Picture({ url, alt }: { url: string; alt: string }): ReactNode {
  return <img src={url} alt={alt} className="max-w-full rounded-sm bg-white" />;
}
