"use client";

import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { type SchemaNode, schemasAt, variantName } from "@/lib/research/console/design/study-json-schema";
import { type Path, valueAt } from "@/lib/research/console/draft/edit-yaml";
import { listAt } from "@/lib/research/console/draft/study-edits";
import { humanise } from "@/lib/research/console/shared/wording";
import { IconButton } from "../controls";
import { useDraft } from "../draft/draft-context";
import { Fold } from "./fold";
import { Settings } from "./settings";
import { TryQuestions } from "./try-questions";
import { useProblem } from "./use-problem";

const VARIANTS = schemasAt(["survey", 0]);
const TYPE_NAMES: Record<string, string> = {
  single: "Single choice",
  multiple: "Multiple choice",
  text: "Free text",
  "nasa-tlx": "NASA-TLX",
  sus: "SUS",
};

/** What a new question needs in order to be valid, by the key of its schema. */
const STARTING_VALUES = {
  options: ["Yes", "No"],
  rows: { first: "A statement", second: "Another statement" },
};

function typeName(type: string): string {
  return TYPE_NAMES[type] ?? humanise(type);
}

export function QuestionList({ path }: { path: Path }): ReactNode {
  const { data, files, edit } = useDraft();
  const questions = listAt(data, path);
  const [added, setAdded] = useState<number>();
  // An id is being edited, so it cannot be a question's key. These keep its fold and the focus with it as it moves.
  const [known, setKeys] = useState<number[]>([]);
  const keys = questions.map((_, index) => known[index] ?? Math.max(-1, ...known) + 1 + index - known.length);

  function move(index: number, to: number | null): void {
    edit([
      to === null ? { path: [...path, index], value: undefined } : { path: [...path, index], moveTo: to },
    ]);
    const others = keys.toSpliced(index, 1);
    setKeys(to === null ? others : others.toSpliced(to, 0, ...keys.slice(index, index + 1)));
    setAdded(undefined);
  }

  function add(type: string, { required = [] }: SchemaNode): void {
    let number = 1;
    while (files.yaml.includes(`question_${number}`)) number += 1;
    const value = {
      id: `question_${number}`,
      type,
      ...(required.includes("text") && { text: "New question" }),
      ...Object.fromEntries(Object.entries(STARTING_VALUES).filter(([key]) => required.includes(key))),
    };
    edit([{ path: [...path, questions.length], value }]);
    setAdded(questions.length);
  }

  return (
    <div className="space-y-2">
      {questions.length > 0 && (
        <ol className="divide-y rounded-lg border bg-surface">
          {questions.map((_, index) => (
            <Question
              key={keys[index]}
              list={path}
              index={index}
              count={questions.length}
              isNew={index === added}
              onMove={(to) => move(index, to)}
            />
          ))}
        </ol>
      )}
      <div className="flex flex-wrap gap-1.5">
        {VARIANTS.map((variant) => (
          <Button key={variantName(variant)} size="sm" onClick={() => add(variantName(variant), variant)}>
            <Plus /> {typeName(variantName(variant))}
          </Button>
        ))}
        <TryQuestions path={path} />
      </div>
    </div>
  );
}

function Question({
  list,
  index,
  count,
  isNew,
  onMove,
}: {
  list: Path;
  index: number;
  count: number;
  isNew: boolean;
  /** Null removes it. */
  onMove(to: number | null): void;
}): ReactNode {
  const { data } = useDraft();
  const path = [...list, index];
  const read = (key: string): unknown => valueAt(data, [...path, key]);
  const problem = useProblem(path);
  const schema = VARIANTS.find((variant) => variantName(variant) === read("type"));
  const title = (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1 pr-28">
      {String(read("text") ?? read("id"))
        .trim()
        .split("\n", 1)}
      <Badge>{typeName(String(read("type")))}</Badge>
      {read("correct") !== undefined && <Badge tone="accent">Quiz</Badge>}
      {read("showIf") !== undefined && <Badge>For some</Badge>}
      {read("screen") !== undefined && <Badge tone="warning">Screens</Badge>}
      {read("attentionCheck") !== undefined && <Badge tone="accent">Attention check</Badge>}
    </span>
  );
  return (
    <li className="relative p-3">
      <Fold title={title} open={isNew || problem !== undefined}>
        {schema ? (
          <Settings path={path} schema={schema} omit={["type"]} />
        ) : (
          <p className="text-danger text-xs">{problem}</p>
        )}
      </Fold>
      <div className="absolute top-2 right-2 flex">
        <IconButton
          label={`Move question ${index + 1} up`}
          disabled={index === 0}
          onClick={() => onMove(index - 1)}
        >
          <ArrowUp />
        </IconButton>
        <IconButton
          label={`Move question ${index + 1} down`}
          disabled={index === count - 1}
          onClick={() => onMove(index + 1)}
        >
          <ArrowDown />
        </IconButton>
        <IconButton label={`Remove question ${index + 1}`} onClick={() => onMove(null)}>
          <Trash2 />
        </IconButton>
      </div>
    </li>
  );
}
