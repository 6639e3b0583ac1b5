-- A bot's clock has to reach sessions that are months apart, and an integer of milliseconds ends at 24 days.
ALTER TABLE "Participant"
    ALTER COLUMN "clockOffsetMs" SET DATA TYPE DOUBLE PRECISION,
    ADD COLUMN "stratumJson" TEXT,
    ADD COLUMN "opensAt" TIMESTAMPTZ(3),
    ADD COLUMN "returnBy" TIMESTAMPTZ(3);
