ALTER TABLE "Invitation" ADD COLUMN "columnsJson" TEXT;
