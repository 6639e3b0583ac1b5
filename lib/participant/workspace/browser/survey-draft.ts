import type { Answer } from "@/lib/definitions/study/schema/question";

export type Answers = Record<string, Answer>;

/** Keeps half-written answers across a reload. Where storage is blocked, the survey works without. */
export function surveyDraft(
  participant: string,
  stage: string,
): { read(): Answers; write(answers: Answers | null): void } {
  const key = `interject/answers/${participant}/${stage}`;
  return {
    read() {
      try {
        return JSON.parse(localStorage.getItem(key) ?? "{}");
      } catch {
        return {};
      }
    },
    write(answers) {
      try {
        if (answers) localStorage.setItem(key, JSON.stringify(answers));
        else localStorage.removeItem(key);
      } catch {}
    },
  };
}
