import clsx from "clsx";
import { Lock, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { reveal } from "@/components/ui/reveal";
import { fileName } from "@/lib/base/shared/file-tree";
import { t } from "@/lib/definitions/texts/texts";
import type { ProjectEditor } from "@/lib/participant/workspace/browser/project-editor";
import { sameTab, type Tab } from "@/lib/participant/workspace/project-state";

export function FileTabs({ project, onChosen }: { project: ProjectEditor; onChosen(): void }): ReactNode {
  const { tabs, open } = useStore(project.state);
  function label({ path, written }: Tab): string {
    const isShared = tabs.some((other) => other.path !== path && fileName(other.path) === fileName(path));
    const name = isShared ? path : fileName(path);
    return written ? t("files.writtenTab", { name }) : name;
  }
  return (
    <nav
      aria-label={t("files.tabs")}
      translate="no"
      className="flex h-8 shrink-0 overflow-x-auto border-b bg-sunken text-xs [scrollbar-width:none]"
    >
      {tabs.map((tab) => {
        const current = sameTab(tab, open);
        return (
          <div
            key={`${tab.written}/${tab.path}`}
            ref={current ? reveal : undefined}
            className={clsx(
              "flex shrink-0 items-center border-r",
              current ? "bg-surface font-medium" : "text-muted",
            )}
          >
            <button
              type="button"
              title={tab.path}
              aria-current={current}
              className="flex h-full cursor-pointer items-center gap-1.5 px-2.5 -outline-offset-2 hover:text-ink"
              onClick={() => project.show(tab) && onChosen()}
            >
              {label(tab)}
              {!project.isEditable(tab) && (
                <Lock role="img" aria-label={t("files.readOnly")} className="size-3" />
              )}
            </button>
            {tabs.length > 1 && (
              <button
                type="button"
                aria-label={t("files.close", { path: tab.path })}
                className="mr-1 -ml-1.5 grid size-6 cursor-pointer place-items-center rounded text-muted -outline-offset-2 hover:text-ink"
                onClick={() => {
                  project.closeTab(tab);
                  onChosen();
                }}
              >
                <X className="size-3" />
              </button>
            )}
          </div>
        );
      })}
    </nav>
  );
}
