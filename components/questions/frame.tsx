import type { ReactNode } from "react";
import { t } from "@/lib/definitions/texts/texts";
import { hasMarkdown, StudyText } from "./study-text";

interface FrameProps {
  /** For the question's text, so that a control can be labelled by it. */
  id: string;
  text: string;
  required: boolean;
  children: ReactNode;
}

export function Frame({ id, text, required, children }: FrameProps): ReactNode {
  const optional = !required && <span className="font-normal text-muted"> {t("survey.optional")}</span>;
  return (
    <fieldset aria-labelledby={hasMarkdown(text) ? id : undefined} className="min-w-0 space-y-2">
      {hasMarkdown(text) ? (
        <div id={id}>
          {/* A Copy button would invite them to run the code of a quiz somewhere else. */}
          <StudyText copyable={false} className="[&_img]:my-2 [&_p]:my-2 [&_p]:font-medium [&_p]:text-ink">
            {text}
          </StudyText>
          {optional}
        </div>
      ) : (
        <legend id={id} className="font-medium">
          {text}
          {optional}
        </legend>
      )}
      {children}
    </fieldset>
  );
}

export function Problem({ text }: { text: string | null }): ReactNode {
  if (!text) return null;
  return (
    <p role="alert" className="text-[13px] text-danger">
      {text}
    </p>
  );
}
