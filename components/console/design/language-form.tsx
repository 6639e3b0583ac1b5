"use client";

import { type ReactNode, useState } from "react";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { languageWarnings } from "@/lib/definitions/study/schema/text-problems";
import { CATALOGUE } from "@/lib/definitions/texts/catalogue";
import { valueAt } from "@/lib/research/console/draft/edit-yaml";
import { keysAt } from "@/lib/research/console/draft/study-edits";
import { useDraft } from "../draft/draft-context";
import { Fold } from "../forms/fold";
import { Settings } from "../forms/settings";
import { useProblem } from "../forms/use-problem";
import { Box, Section } from "../page";

const ENGLISH = new Map<string, string>(Object.entries(CATALOGUE));

export function LanguageForm(): ReactNode {
  const { data, study, problems } = useDraft();
  const [search, setSearch] = useState("");
  const replaced = keysAt(data, ["texts"]);
  const wanted = search.trim().toLowerCase();
  const keys = [...new Set([...ENGLISH.keys(), ...replaced])].filter((key) =>
    `${key} ${ENGLISH.get(key)}`.toLowerCase().includes(wanted),
  );
  const groupOf = (key: string): string => key.split(".")[0] ?? "";
  return (
    <Section
      title="Language"
      description="Replace any text of the participant's interface. A text that you leave empty stays in English. Keep each {placeholder} as it is."
    >
      <Box className="space-y-4">
        <Settings path={[]} only={["language"]} />
        {study &&
          languageWarnings(study).map((warning) => (
            <Notice key={warning} tone="warning">
              {warning}
            </Notice>
          ))}
        <Input
          type="search"
          aria-label="Find a text"
          placeholder="Find a text"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        {keys.length === 0 && <p className="text-[13px] text-muted">No text contains this.</p>}
        {[...new Set(keys.map(groupOf))].map((group) => {
          const own = keys.filter((key) => groupOf(key) === group);
          const isFaulty = problems.some(({ path }) => path[0] === "texts" && own.includes(String(path[1])));
          const done = own.filter((key) => replaced.includes(key)).length;
          return (
            <Fold
              key={group}
              title={group}
              hint={`${done} of ${own.length} replaced`}
              open={isFaulty || wanted.length > 2}
            >
              {own.map((key) => (
                <TextField key={key} name={key} />
              ))}
            </Fold>
          );
        })}
      </Box>
    </Section>
  );
}

function TextField({ name }: { name: string }): ReactNode {
  const { data, edit } = useDraft();
  const path = ["texts", name];
  return (
    <Field label={ENGLISH.get(name) ?? name} hint={name} error={useProblem(path)}>
      <Input
        value={String(valueAt(data, path) ?? "")}
        onChange={({ target }) => edit([{ path, value: target.value || undefined }], path.join())}
      />
    </Field>
  );
}
