import { consoleRoute } from "@/lib/base/http/routes";

/** The heavy jobs that this instance is running. */
export const GET = consoleRoute(({ services }) => ({ jobs: services.heavyThreads?.underWay() ?? [] }));
