import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { toJson } from "@/lib/base/db/json";
import { orThrow } from "@/lib/base/input/problem";
import type { Grader } from "@/lib/base/python/server/grader";
import type { Services } from "@/lib/base/services/services";
import { counted } from "@/lib/base/shared/counted";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { parseStudy, taskIdsOf } from "@/lib/definitions/study/parse-study";
import type { Study } from "@/lib/definitions/study/schema/study";
import { loadVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { checkTask } from "@/lib/definitions/tasks/server/check-task";
import type { Task } from "@/lib/definitions/tasks/task";
import { estimateTokens } from "@/lib/participant/assistant/prompts/estimate-tokens";
import { tasksNeverGiven } from "../../tasks/task-use";
import {
  checkConsent,
  checkDatabase,
  checkPilots,
  checkRecruitment,
  checkTexts,
  checkTokens,
  type Finding,
  failed,
  type LiveChecks,
  passed,
  warning,
} from "../live-checks";
import { checkModels, modelsInUse } from "./check-models";

/** Everything that the latest version must show before it goes live. It tries each feature on its model. */
export async function checkStudy(services: Services, studyId: string): Promise<LiveChecks> {
  const { db, grader, embedded } = services;
  const version = await loadVersion(services, studyId);
  const { study } = version;
  const used = taskIdsOf(study).map((id) => taskOf(version, id));
  const [models, tasks, row, placed, pilots, tour] = await Promise.all([
    checkModels(services, modelsInUse(study)),
    checkTasks(grader, used),
    db.study.findUniqueOrThrow({ where: { id: studyId } }),
    db.participant.count({
      where: { studyId, mode: "live", arm: { not: null }, status: { in: ["active", "completed"] } },
    }),
    db.participant.count({ where: { studyId, mode: "pilot", status: "active" } }),
    readTour(),
  ]);
  const estimate = estimateTokens(study, Object.fromEntries(used.map((task) => [task.id, task])));
  const spent = { calls: row.modelCalls, tokens: Number(row.modelTokens) };
  return {
    version: version.number,
    checks: {
      consent: checkConsent(study.consent),
      texts: checkTexts(study, tour),
      models,
      tasks: [
        ...tasks,
        ...tasksNeverGiven(study).map((id) => warning(`The study lists ${id}, but no period uses it.`)),
      ],
      recruitment: checkRecruitment(study.recruitment),
      pilots: checkPilots(pilots),
      tokens: checkTokens(study, { estimate, spent, placed }),
      database: checkDatabase(embedded !== undefined),
    },
  };
}

async function readTour(): Promise<Study> {
  return orThrow(parseStudy(await readFile(packagePath("studies", "demo.yaml"), "utf8")), "demo.yaml");
}

/** Scores are repeatable, so a task that has passed need not keep the grader from participants' work again. */
const soundTasks = new Set<string>();

export async function checkTasks(grader: Grader, tasks: Task[]): Promise<Finding[]> {
  const problems: string[] = [];
  for (const task of tasks) {
    const content = createHash("sha256").update(toJson(task)).digest("hex");
    if (soundTasks.has(content)) continue;
    const found = (await checkTask(grader, task)).problems;
    if (found.length === 0) soundTasks.add(content);
    problems.push(...found);
  }
  if (problems.length > 0) return problems.map(failed);
  return [
    passed(`In ${counted(tasks.length, "task")}, the solution passes every test and the starter does not.`),
  ];
}
