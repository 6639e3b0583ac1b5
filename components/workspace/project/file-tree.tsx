import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { groupBy } from "@/lib/base/shared/group-by";
import { FileRow } from "./file-row";

interface FileTreeProps {
  paths: string[];
  renderFile(path: string, depth: number): ReactNode;
  /** The folder that these paths are in, with its closing slash. */
  within?: string;
}

/** Folders first, then files, each by name. */
export function FileTree({ paths, renderFile, within = "" }: FileTreeProps): ReactNode {
  const [closed, setClosed] = useState<string[]>([]);
  const depth = within.split("/").length - 1;
  const groups = groupBy(paths.toSorted(), (path) => path.slice(0, path.indexOf("/", within.length) + 1));
  const folders = [...groups].filter(([folder]) => folder !== "");
  return (
    <ul>
      {folders.map(([folder, inside]) => {
        const isOpen = !closed.includes(folder);
        return (
          <li key={folder}>
            <FileRow
              depth={depth}
              icon={isOpen ? <ChevronDown /> : <ChevronRight />}
              aria-expanded={isOpen}
              onClick={() =>
                setClosed(isOpen ? [...closed, folder] : closed.filter((other) => other !== folder))
              }
            >
              {folder.slice(within.length, -1)}
            </FileRow>
            {isOpen && <FileTree paths={inside} renderFile={renderFile} within={folder} />}
          </li>
        );
      })}
      {groups.get("")?.map((path) => (
        <li key={path}>{renderFile(path, depth)}</li>
      ))}
    </ul>
  );
}
