import { type ComponentProps, createContext, type ReactNode, useCallback, useContext } from "react";
import { Markdown } from "@/components/ui/markdown";
import { type Images, imageUrl } from "@/lib/definitions/study/images";

export const StudyImages = createContext<Images>({});

/** Markdown from the study file, with the study's images. */
export function StudyText(props: Omit<ComponentProps<typeof Markdown>, "images">): ReactNode {
  const images = useContext(StudyImages);
  return <Markdown {...props} images={useCallback((source: string) => imageUrl(images, source), [images])} />;
}

/** A question with none of these is shown as it is written, so "1. Age" or "a * b * c" keeps its meaning. */
export function hasMarkdown(text: string): boolean {
  return /`|\*\*\S.*\*\*|\]\(|\S\n\s*\n\s*\S/.test(text);
}

export function Label({ children }: { children: string }): ReactNode {
  if (!hasMarkdown(children)) return children;
  return (
    <StudyText copyable={false} className="min-w-0 text-inherit [&_img]:my-0 [&_p]:my-0">
      {children}
    </StudyText>
  );
}
