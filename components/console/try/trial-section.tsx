"use client";

import { ExternalLink } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Field, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import { conditionLabel } from "@/lib/research/console/shared/study-detail";
import { listTasks } from "@/lib/research/console/tasks/task-facts";
import { ChoiceCards } from "../choice-cards";
import { BusyButton } from "../controls";
import { ConditionDot, conditionSummary } from "../design/design-diagram";
import { Box, ErrorNotice, Section } from "../page";
import { useStudy } from "../study-context";

export function TrialSection(): ReactNode {
  const { study, files, path } = useStudy();
  const conditions = Object.keys(study.conditions);
  const tasks = listTasks(study, files.tasks);
  const [chosen, choose] = useState<{ condition?: string; task?: string }>({});
  const proactive = conditions.find((id) => study.conditions[id]?.assistant?.suggestions);
  const condition = conditions.find((id) => id === chosen.condition) ?? proactive ?? conditions[0] ?? "";
  const task = (tasks.find(({ id }) => id === chosen.task) ?? tasks[0])?.id;
  const opening = useAction(async () => {
    const { url } = await adminApi.json<{ url: string }>(`${path}/preview`, { body: { condition, task } });
    window.open(url, "_blank", "noopener");
    return url;
  });
  const choices = Object.entries(study.conditions).map(([id, settings]) => ({
    value: id,
    title: conditionLabel(study, id),
    detail: conditionSummary(settings),
    icon: <ConditionDot conditions={conditions} id={id} />,
  }));

  return (
    <Section
      title="See it as a participant"
      description="One task under one condition, with a panel that says why the assistant is waiting or firing. It is marked as a preview, and calls the condition's own model."
    >
      <Box className="space-y-4">
        <ChoiceCards
          label="Condition"
          className="sm:grid-cols-2"
          choices={choices}
          value={condition}
          onChange={(id) => choose({ ...chosen, condition: id })}
        />
        <div className="flex flex-wrap items-end gap-3">
          <Field label="Task" className="w-72">
            <Select value={task} onChange={({ target }) => choose({ ...chosen, task: target.value })}>
              {tasks.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </Select>
          </Field>
          <BusyButton variant="primary" busy={opening.busy} onClick={() => opening.run()}>
            {!opening.busy && <ExternalLink />} Open preview
          </BusyButton>
        </div>
        <ErrorNotice error={opening.error} />
        {opening.result && (
          <Notice>
            If no new tab opened,{" "}
            <a href={opening.result} target="_blank" rel="noreferrer" className="text-accent underline">
              go to the preview
            </a>
            . Opening another takes its place.
          </Notice>
        )}
      </Box>
    </Section>
  );
}
