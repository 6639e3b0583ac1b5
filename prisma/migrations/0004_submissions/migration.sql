ALTER TABLE "Attempt" ADD COLUMN "startJson" TEXT;

ALTER TABLE "Label" ADD COLUMN "path" TEXT;

CREATE TABLE "Submission" (
  "attemptId" TEXT NOT NULL REFERENCES "Attempt"("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "number" INTEGER NOT NULL,
  "time" TIMESTAMPTZ(3) NOT NULL,
  "codeJson" TEXT NOT NULL,
  "status" "GradeStatus" NOT NULL DEFAULT 'queued',
  "tries" INTEGER NOT NULL DEFAULT 0,
  "dueAt" TIMESTAMPTZ(3) NOT NULL,
  "scoreJson" TEXT,
  "regradedJson" TEXT,
  "gradedAt" TIMESTAMPTZ(3),
  PRIMARY KEY ("attemptId", "number")
);

CREATE INDEX "Submission_status_dueAt_idx" ON "Submission"("status", "dueAt");
