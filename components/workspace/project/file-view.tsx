import type { ReactNode } from "react";
import { Picture } from "@/components/ui/picture";
import { bytesOf, type Content, imageUrl, isImage } from "@/lib/base/shared/file-tree";
import { t } from "@/lib/definitions/texts/texts";

/** Covers the editor for a file that it cannot show. Undefined content is that of a file the log did not keep. */
export function FileView({ path, content }: { path: string; content: Content | undefined }): ReactNode {
  if (typeof content === "string" && !isImage(path)) return null;
  return (
    <section
      aria-label={path}
      tabIndex={0}
      className="absolute inset-0 z-10 overflow-auto bg-surface p-4 text-[13px] text-muted -outline-offset-2"
    >
      {content === undefined ? (
        t("files.runAgain")
      ) : isImage(path) ? (
        <Picture url={imageUrl(path, content)} alt={path} />
      ) : (
        t("files.binary", { bytes: bytesOf(content).length })
      )}
    </section>
  );
}
