import type { Study as StudyRow, Transaction } from "@/lib/base/db/database";
import { AppError } from "@/lib/base/shared/errors";

export async function findStudy(db: Transaction, id: string): Promise<StudyRow> {
  const study = await db.study.findUnique({ where: { id } });
  if (!study) throw new AppError("not_found", `There is no study "${id}".`);
  return study;
}
