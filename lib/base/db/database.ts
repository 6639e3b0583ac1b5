import type { Prisma, PrismaClient } from "./generated/client";

// Types only: the web app uses the client that `interject start` opened, and must not bundle another.
export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;
export type * from "./generated/client";
