import { readdir } from "node:fs/promises";
import { fromJson, toJson } from "@/lib/base/db/json";
import { withLineFeeds } from "@/lib/base/input/text";
import type { Services } from "@/lib/base/services/services";
import { isAppError } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { readStudyFile } from "@/lib/definitions/study/server/read-study-file";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import { serverDefaultModel } from "@/lib/research/console/versions/server/default-model";
import { prepareVersion } from "@/lib/research/console/versions/server/save-version";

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
