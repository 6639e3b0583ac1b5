"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import {
  appliesTo,
  FOLDED_GROUPS,
  isRare,
  settingHint,
  settingLabel,
} from "@/lib/research/console/design/form-layout";
import { type SchemaNode, schemasAt } from "@/lib/research/console/design/study-json-schema";
import { type Path, valueAt } from "@/lib/research/console/draft/edit-yaml";
import { Checkbox } from "../controls";
import { useDraft } from "../draft/draft-context";
import { EndpointNote } from "./endpoint-note";
import { Fold } from "./fold";
import { Setting } from "./setting";
import { isWithin, type SettingProps, useProblem } from "./use-problem";

interface SettingsProps {
  path: Path;
  schema?: SchemaNode;
  only?: string[];
  omit?: string[];
}

/** A form for the object at a path of the study, generated from the schema. */
export function Settings({ path, schema = schemasAt(path)[0], only, omit = [] }: SettingsProps): ReactNode {
  const { data, problems } = useDraft();
  const settings = Object.entries(schema?.properties ?? {})
    .filter(
      ([key]) => (only?.includes(key) ?? true) && !omit.includes(key) && appliesTo([...path, key], data),
    )
    .map(([key, child]) => ({
      path: [...path, key],
      schema: child,
      required: schema?.required?.includes(key),
    }));
  const rare = settings.filter((setting) => isRare(String(setting.path.at(-1))));
  const faulty = rare.some((setting) => problems.some((problem) => isWithin(problem.path, setting.path)));
  return (
    <div className="space-y-4">
      <UnknownKeys path={path} known={Object.keys(schema?.properties ?? {})} />
      <SettingList settings={settings.filter((setting) => !rare.includes(setting))} />
      {path.at(-1) === "model" && <EndpointNote path={path} />}
      {rare.length > 0 && (
        <Fold
          title="More settings"
          hint={rare
            .map((setting) => settingLabel(setting.path, setting.schema).replace(/ \(.*/, ""))
            .join(" · ")}
          open={faulty}
        >
          <SettingList settings={rare} />
        </Fold>
      )}
    </div>
  );
}

/** A key that the schema lacks has no field to show its problem. */
function UnknownKeys({ path, known }: { path: Path; known: string[] }): ReactNode {
  const { problems, edit } = useDraft();
  return problems
    .filter((found) => found.path.length === path.length + 1 && isWithin(found.path, path))
    .filter((found) => !known.includes(String(found.path.at(-1))))
    .map((found) => (
      <Notice
        key={found.message}
        tone="danger"
        className="col-span-full flex items-center justify-between gap-3"
      >
        Line {found.line}: {found.message}
        <Button size="sm" onClick={() => edit([{ path: found.path, value: undefined }])}>
          Remove the key
        </Button>
      </Notice>
    ));
}

function SettingList({ settings }: { settings: SettingProps[] }): ReactNode {
  const groups = settings.filter(({ schema }) => schema.properties);
  const switches = settings.filter(({ schema }) => schema.type === "boolean");
  const values = settings.filter((setting) => !groups.includes(setting) && !switches.includes(setting));
  const grid = (list: SettingProps[]): ReactNode =>
    list.length > 0 && (
      <div className="grid gap-x-5 gap-y-4 sm:grid-cols-2 xl:grid-cols-3">
        {list.map((setting) => (
          <Setting key={setting.path.join()} {...setting} />
        ))}
      </div>
    );
  return (
    <>
      {grid(values)}
      {grid(switches)}
      {groups.map((group) => (
        <Group key={group.path.join()} {...group} />
      ))}
    </>
  );
}

/** A nested object. One that may be left out gets a checkbox that puts it in. */
function Group({ path, schema, required }: SettingProps): ReactNode {
  const { data, edit } = useDraft();
  const error = useProblem(path);
  const value = valueAt(data, path);
  // So that switching a group off and on again loses none of its settings.
  const [remembered, remember] = useState<unknown>({});
  const title = settingLabel(path, schema);
  const form = <Settings path={path} schema={schema} />;

  if (required || schema.default !== undefined) {
    const open = !FOLDED_GROUPS.has(String(path.at(-1))) || value !== undefined || error !== undefined;
    return (
      <fieldset aria-label={title} className="min-w-0 border-t pt-4">
        <Fold title={title} hint={schema.description} open={open}>
          {form}
        </Fold>
      </fieldset>
    );
  }
  function toggle(on: boolean): void {
    if (!on) remember(value ?? {});
    edit([{ path, value: on ? remembered : undefined }]);
  }
  return (
    <fieldset aria-label={title} className="min-w-0 space-y-4 border-t pt-4">
      <Checkbox
        label={title}
        hint={settingHint(path, schema)}
        checked={value !== undefined}
        onChange={({ target }) => toggle(target.checked)}
      />
      {value !== undefined && <div className="pl-5.5">{form}</div>}
    </fieldset>
  );
}
