import { FilePenLine, Info, Lightbulb, MessageCircleQuestionMark } from "lucide-react";
import type { ReactNode } from "react";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";

const ACTION_ICONS = { notify: Info, question: MessageCircleQuestionMark, draft: FilePenLine };

/** The type and title, never cut short: people decide from them whether to open a card. */
export function SuggestionHeading({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const Icon = suggestion.action ? ACTION_ICONS[suggestion.action] : Lightbulb;
  return (
    <>
      <Icon className="mt-0.5 size-3.5 shrink-0 text-accent" />
      <span className="min-w-0 flex-1 break-words text-[13px] leading-4.5">
        <span className="mr-0.5 font-semibold text-accent">{suggestion.type}</span> {suggestion.title}
      </span>
    </>
  );
}
