import { readdir } from "node:fs/promises";
import { packagePath } from "@/lib/app/package-path";
import type { Services } from "@/lib/app/services";
import { fromJson, toJson } from "@/lib/db/json";
import { isAppError } from "@/lib/errors";
import { withLineFeeds } from "@/lib/input/text";
import type { TaskFiles } from "@/lib/tasks/task";
import { serverDefaultModel } from "./default-model";
import { readStudyFile } from "./read-study-file";
import { prepareVersion } from "./save-version";

type Save = ReturnType<typeof prepareVersion>;

/**
 * Adds them on first start, all or none, so that an interrupted start is made good by the next. On later starts, those
 * that are unedited and have not gone live get a new version if the default model has changed.
 */
export async function loadBundledStudies(services: Services): Promise<void> {
  // A mistake in this setting should stop the start, not a later save.
  serverDefaultModel(services.env);
  const names = (await readdir(packagePath("studies"))).filter((file) => file.endsWith(".yaml")).sort();
  const files = await Promise.all(names.map((name) => readStudyFile(packagePath("studies", name))));
  const saves =
    (await services.db.study.count()) === 0
      ? files.map(({ yaml, tasks }) =>
          prepareVersion(services, { yaml, tasks, basedOn: 0, firstStatus: "pilot" }),
        )
      : await savesOfUnedited(
          services,
          files.map(({ yaml }) => withLineFeeds(yaml)),
        );
  await services.db
    .$transaction(async (tx) => {
      for (const save of saves) await save(tx);
    })
    .catch((error: unknown) => {
      // Another instance got there first.
      if (!isAppError(error, "conflict")) throw error;
    });
}

async function savesOfUnedited(services: Services, bundledYaml: string[]): Promise<Save[]> {
  const versions = await services.db.version.findMany({
    where: {
      yamlJson: { in: bundledYaml.map((yaml) => toJson(yaml)) },
      study: { status: { in: ["draft", "pilot"] } },
    },
    orderBy: { studyId: "asc" },
    include: { study: { select: { latestVersion: true } } },
  });
  return versions
    .filter(({ number, study }) => number === study.latestVersion)
    .map(({ number, yamlJson, tasksJson }) =>
      prepareVersion(services, {
        yaml: fromJson<string>(yamlJson),
        tasks: fromJson<Record<string, TaskFiles>>(tasksJson),
        basedOn: number,
      }),
    );
}
