"use client";

import { Check, Trash2 } from "lucide-react";
import type { ReactNode, SubmitEvent } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { LIMITS } from "@/lib/base/shared/limits";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { t } from "@/lib/definitions/texts/texts";
import type { Controller } from "@/lib/participant/assistant/controller/controller";
import { canPreview } from "@/lib/participant/assistant/markdown";
import { useAssistantState } from "./controller-context";
import { PreviewButton } from "./preview-button";

interface CardActionsProps {
  controller: Controller;
  suggestion: Suggestion;
  /** Called before the card goes, while it still has the focus to hand on. */
  onLeave(): void;
}

function AnswerForm({ controller: { actions }, suggestion, onLeave }: CardActionsProps): ReactNode {
  const field = `answer:${suggestion.id}` as const;
  const text = useAssistantState(({ drafts }) => drafts[field] ?? "");
  const blocked = useAssistantState(({ pane }) => pane.awaitedReply !== null) || text.trim() === "";

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onLeave();
    actions.answer(suggestion.id);
  }

  return (
    <form onSubmit={submit} className="flex min-w-0 flex-1 basis-44 items-center gap-1.5">
      <Input
        aria-label={t("card.yourAnswer")}
        placeholder={t("card.yourAnswer")}
        autoComplete="off"
        maxLength={LIMITS.messageCharacters}
        value={text}
        onChange={(event) => actions.type(field, event.target.value)}
      />
      <Button type="submit" variant="primary" disabled={blocked}>
        {t("card.answer")}
      </Button>
    </form>
  );
}

export function CardActions(props: CardActionsProps): ReactNode {
  const { controller, suggestion, onLeave } = props;
  const { actions, settings } = controller;
  const leaving = (act: (suggestion: string) => void) => (): void => {
    onLeave();
    act(suggestion.id);
  };
  return (
    <div className="sticky bottom-0 flex flex-wrap items-center gap-1.5 rounded-b-lg bg-surface px-3 py-2 [@media(max-height:480px)]:static">
      {suggestion.action === "question" ? (
        <AnswerForm {...props} />
      ) : (
        <Button size="sm" title={t("card.acceptHelp")} onClick={leaving(actions.accept)}>
          <Check />
          {t("card.accept")}
        </Button>
      )}
      {canPreview(suggestion, settings) && <PreviewButton source="suggestion" sourceId={suggestion.id} />}
      <Button size="sm" variant="ghost" className="ml-auto" onClick={leaving(actions.delete)}>
        <Trash2 />
        {t("card.delete")}
      </Button>
    </div>
  );
}
