import { type ReactNode, useCallback } from "react";
import { Markdown } from "@/components/ui/markdown";
import { imageUrl, isSafePath, type Tree } from "@/lib/base/shared/file-tree";
import { imagePath } from "@/lib/definitions/tasks/statement-images";

export function Statement({
  text,
  images,
  className,
}: {
  text: string;
  images?: Tree;
  className?: string;
}): ReactNode {
  const urlOf = useCallback(
    (source: string) => {
      const path = imagePath(source);
      const content = isSafePath(path) ? images?.[path] : undefined;
      return content === undefined ? undefined : imageUrl(path, content);
    },
    [images],
  );
  return (
    <Markdown className={className} images={urlOf}>
      {text}
    </Markdown>
  );
}
