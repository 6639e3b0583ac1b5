import clsx from "clsx";
import { type ReactNode, useMemo } from "react";
import { type Content, imageUrl } from "@/lib/base/shared/file-tree";

/** On white, since a diagram's dark lines often have a transparent background. */
export function FileImage({
  path,
  content,
  className,
}: {
  path: string;
  content: Content;
  className?: string;
}): ReactNode {
  const url = useMemo(() => imageUrl(path, content), [path, content]);
  return <img src={url} alt={path} className={clsx("max-w-full rounded border bg-white", className)} />;
}
