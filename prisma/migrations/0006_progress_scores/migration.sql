CREATE TABLE "Progress" (
  "attemptId" TEXT NOT NULL PRIMARY KEY REFERENCES "Attempt"("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "status" "GradeStatus" NOT NULL DEFAULT 'queued',
  "tries" INTEGER NOT NULL DEFAULT 0,
  "lease" TEXT,
  "dueAt" TIMESTAMPTZ(3) NOT NULL,
  "checkpointsJson" TEXT,
  "faultJson" TEXT
);

CREATE INDEX "Progress_status_dueAt_idx" ON "Progress"("status", "dueAt");

CREATE TABLE "CodeScore" (
  "key" TEXT NOT NULL,
  "attemptId" TEXT NOT NULL REFERENCES "Attempt"("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "passed" INTEGER NOT NULL,
  "total" INTEGER NOT NULL,
  "parses" BOOLEAN NOT NULL,
  PRIMARY KEY ("key", "attemptId")
);

CREATE INDEX "CodeScore_attemptId_idx" ON "CodeScore"("attemptId");
