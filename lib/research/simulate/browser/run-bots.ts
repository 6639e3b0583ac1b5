import { AppError } from "@/lib/base/shared/errors";
import { linesOf } from "@/lib/base/shared/json-lines";
import { adminApi } from "@/lib/research/console/shared/browser/api";
import type { Simulation, SimulationLine, SimulationRequest } from "../request";

export type SimulationProgress = Extract<SimulationLine, { type: "progress" | "grading" }>;

export async function runSimulation(
  studyPath: string,
  body: SimulationRequest,
  { signal, onProgress }: { signal: AbortSignal; onProgress(progress: SimulationProgress): void },
): Promise<Simulation> {
  const response = await adminApi.send(`${studyPath}/simulate`, { body, signal });
  for await (const text of linesOf(response.body)) {
    const line: SimulationLine = JSON.parse(text);
    if (line.type === "end") return line.simulation;
    if (line.type === "error") throw new AppError("invalid", line.message);
    onProgress(line);
  }
  throw new AppError("unavailable", "The connection ended early. The bots that had finished are kept.");
}
