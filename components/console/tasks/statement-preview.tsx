import { type ReactNode, useCallback } from "react";
import { Markdown } from "@/components/ui/markdown";
import { imageUrl } from "@/lib/base/shared/file-tree";
import { isStatementImage } from "@/lib/definitions/tasks/parse-project";
import { imagePath } from "@/lib/definitions/tasks/statement-images";
import type { TaskFiles } from "@/lib/definitions/tasks/task";

export function StatementPreview({ files }: { files: TaskFiles }): ReactNode {
  const images = useCallback(
    (source: string): string | undefined => {
      const path = imagePath(source);
      const content = isStatementImage(path) ? files[path] : undefined;
      return content && imageUrl(path, content);
    },
    [files],
  );
  const statement = files["statement.md"];
  return (
    <section
      aria-label="As participants see it"
      tabIndex={0}
      className="min-w-0 flex-1 overflow-y-auto px-4 py-3 -outline-offset-2 max-lg:hidden"
    >
      <Markdown images={images}>{typeof statement === "string" ? statement : ""}</Markdown>
    </section>
  );
}
