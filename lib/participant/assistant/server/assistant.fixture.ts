import { afterAll, beforeAll, beforeEach } from "vitest";
import { type ModelServer, startModelServer } from "@/e2e/support/model-server";
import { fromJson } from "@/lib/base/db/json";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { type TestServices, testServices } from "@/lib/base/services/services.fixture";
import { createApiClient, type Fetch } from "@/lib/base/shared/api-client";
import { headersOf, joinAndStart, seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { assistantApi } from "../assistant-api";

export const KEY = "sk-test-0123456789";
export const CODE = "def private_total(prices):\n    return sum(prices)\n";
export const EVERYTHING = { chat: { seesCode: true }, suggestions: {}, preview: true, autocomplete: {} };

/** All that a browser can say of its work, each part with a word of its own. */
const SITUATION = {
  code: CODE,
  cursor: { offset: CODE.length, length: 0 },
  chat: [{ id: "m1", role: "user" as const, text: "How do I round?" }],
  accepted: [{ type: "Add tests", title: "private_accepted" }],
  deleted: [{ type: "Add tests", title: "private_deleted" }],
  earlierCode: "private_earlier = 1\n",
  goal: "private_goal",
  run: {
    outcome: "error" as const,
    output: [
      { channel: "stdout" as const, text: "private_stdout\n" },
      { channel: "stderr" as const, text: "ValueError: private_stderr\n" },
    ],
    error: { type: "ValueError", message: "private_stderr", line: 2 },
  },
};

/** A database and a mock model for one test file. */
export function useAssistantServer() {
  const world = {} as { services: TestServices; model: ModelServer };
  beforeAll(async () => {
    world.model = await startModelServer();
    world.services = await testServices();
  });
  beforeEach(() => {
    world.model.reset();
    world.services.env = { OPENAI_BASE_URL: world.model.url, OPENAI_API_KEY: KEY };
  });
  afterAll(() => Promise.all([world.model.close(), world.services.close()]));

  /** A study whose one condition has this assistant, or none. */
  function studyWith(assistant: object | undefined, changes = {}) {
    const conditions = { only: assistant ? { assistant } : {} };
    const arms = { only: { conditions: ["only"] } };
    return seedStudy(world.services, { base: "demo", changes: { conditions, arms, ...changes } });
  }

  /** A participant with a task open, who calls the real routes. */
  async function seat(study: string) {
    const { services } = world;
    const participant = await joinAndStart(services, study);
    const received: Promise<string>[] = [];
    const transport: Fetch = async (path, init) => {
      const response = await routeFetch(path, init);
      if (!init.signal) received.push(response.clone().text());
      return response;
    };
    const client = createApiClient(transport, headersOf(participant));
    const api = assistantApi(client);
    const body = { ...SITUATION, attempt: participant.attemptId ?? "", reference: "r1" };
    const calls = () => services.db.modelCall.findMany({ where: { participantId: participant.id } });
    return {
      participant,
      client,
      /** Every body that the browser has been sent. */
      received: async () => (await Promise.all(received)).join("\n"),
      async chat(more = {}, { signal, onText }: { signal?: AbortSignal; onText?: () => void } = {}) {
        let text = "";
        const hear = (part: string, replace?: boolean) => {
          text = replace ? part : text + part;
          onText?.();
        };
        const outcome = await api.chat({ ...body, ...more }, hear, signal);
        return { outcome, text };
      },
      async agent(more = {}) {
        let text = "";
        const end = await api.agent({ ...body, phase: "work", ...more }, (part) => (text += part));
        return { end, text };
      },
      suggest: (more = {}, signal?: AbortSignal) =>
        api.suggest({ ...body, trigger: "idle", ...more }, signal),
      preview: (more = {}) => api.preview({ ...body, text: "Add a line.", ...more }),
      complete: (more = {}) => api.complete({ ...body, ...more }),
      calls,
      /** The record of the call with this reference. */
      async call(reference = "r1") {
        const row = await services.db.modelCall.findFirstOrThrow({
          where: { participantId: participant.id, reference },
        });
        const [reply, reported, error] = [row.replyJson, row.reportedJson, row.errorJson].map((json) =>
          fromJson(json),
        );
        return { ...row, messages: fromJson(row.messagesJson), reply, reported, error };
      },
    };
  }

  return Object.assign(world, {
    studyWith,
    seat,
    seatWith: async (assistant: object | undefined, changes = {}) =>
      seat(await studyWith(assistant, changes)),
  });
}
