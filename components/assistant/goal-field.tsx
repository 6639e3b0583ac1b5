"use client";

import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { LIMITS } from "@/lib/base/shared/limits";
import { t } from "@/lib/definitions/texts/texts";
import type { Actions } from "@/lib/participant/assistant/controller/actions";
import { useAssistantState } from "./controller-context";
import { sendsOnEnter } from "./sends-on-enter";

export function GoalField({ actions }: { actions: Actions }): ReactNode {
  const goal = useAssistantState(({ drafts, pane }) => drafts.goal ?? pane.goal);
  return (
    <Field label={t("goal.label")} className="shrink-0 border-b px-3 pt-2.5 pb-3">
      <Input
        value={goal}
        placeholder={t("goal.hint")}
        autoComplete="off"
        maxLength={LIMITS.messageCharacters}
        onChange={(event) => actions.type("goal", event.target.value)}
        onBlur={actions.saveGoal}
        onKeyDown={(event) => sendsOnEnter(event.nativeEvent) && actions.saveGoal()}
      />
    </Field>
  );
}
