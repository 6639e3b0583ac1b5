import { readdir } from "node:fs/promises";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { readStudyFile } from "@/lib/definitions/study/server/read-study-file";
import type { ReadyStudy } from "../ready-study";

export async function listReadyStudies(): Promise<ReadyStudy[]> {
  const names = (await readdir(packagePath("studies"))).filter((name) => name.endsWith(".yaml")).sort();
  return Promise.all(
    names.map(async (name) => {
      const { study, ...files } = await readStudyFile(packagePath("studies", name));
      return { id: study.id, title: study.title, description: study.description, files };
    }),
  );
}
