"use client";

import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import {
  addPeriod,
  addStage,
  listAt,
  movePeriod,
  removePeriod,
} from "@/lib/research/console/draft/study-edits";
import { IconButton } from "../controls";
import { useDraft } from "../draft/draft-context";
import { Fold } from "../forms/fold";
import { Settings } from "../forms/settings";
import { useProblem } from "../forms/use-problem";
import { Box, ErrorNotice, Section } from "../page";

const USUAL = ["minutes", "role", "condition", "taskTypes", "tasksPerType"];
const WITHOUT_TASKS = ["minutes", "instructions", "laterSession"];
const QUESTIONS = ["survey", "taskSurvey"];

export function periodNumbers(data: unknown): number[] {
  return listAt(data, ["periods"]).map((_, index) => index + 1);
}

export function PeriodsForm(): ReactNode {
  const { data, edit } = useDraft();
  const periods = periodNumbers(data);
  return (
    <Section
      title="Periods"
      description="The parts of the study, in order. Their questions are under Surveys."
      actions={
        <>
          <Button onClick={() => edit(addStage(data))}>
            <Plus /> Add reading or questions
          </Button>
          <Button onClick={() => edit(addPeriod(data))}>
            <Plus /> Add a period
          </Button>
        </>
      }
    >
      <ErrorNotice error={useProblem(["tasks", "types"])} />
      <ErrorNotice error={useProblem(["periods"], false)} />
      {periods.map((number) => (
        <Period key={number} number={number} count={periods.length} />
      ))}
    </Section>
  );
}

function Period({ number, count }: { number: number; count: number }): ReactNode {
  const { data, edit } = useDraft();
  const index = number - 1;
  const path = ["periods", index];
  const keys = Object.keys(valueAt(data, path) ?? {});
  const isTimed = keys.includes("minutes");
  const shown = isTimed ? USUAL : [...WITHOUT_TASKS, ...keys.filter((key) => !QUESTIONS.includes(key))];
  const folded = [...shown, ...QUESTIONS];
  return (
    <Box className="relative">
      <fieldset className="min-w-0 space-y-4">
        <legend className="mb-3 font-semibold text-[13px]">Period {number}</legend>
        <Settings path={path} only={shown} />
        {isTimed && (
          <Fold
            title="More about this period"
            hint="A limit for each task · Fixed tasks · A condition by task · Its own instructions · A later session"
            open={keys.some((key) => !folded.includes(key))}
          >
            <Settings path={path} omit={folded} />
          </Fold>
        )}
      </fieldset>
      {count > 1 && (
        <div className="absolute top-3 right-3 flex">
          <IconButton
            label={`Move period ${number} up`}
            disabled={number === 1}
            onClick={() => edit(movePeriod(data, index, index - 1))}
          >
            <ArrowUp />
          </IconButton>
          <IconButton
            label={`Move period ${number} down`}
            disabled={number === count}
            onClick={() => edit(movePeriod(data, index, index + 1))}
          >
            <ArrowDown />
          </IconButton>
          <IconButton label={`Remove period ${number}`} onClick={() => edit(removePeriod(data, index))}>
            <Trash2 />
          </IconButton>
        </div>
      )}
    </Box>
  );
}
