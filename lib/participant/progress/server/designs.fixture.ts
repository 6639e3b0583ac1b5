import { randomUUID } from "node:crypto";
import type { TestServices } from "@/lib/base/services/services.fixture";
import { advance, seedStudy } from "@/lib/definitions/study/server/study.fixture";
import { enrolParticipant } from "@/lib/participant/enrolment/server/enrol-participant";
import { findParticipant } from "./find-participant";
import { handInAttempt } from "./hand-in-attempt";
import { openStream } from "./open-stream";
import { settleDeadline } from "./settle-deadline";
import { viewSession } from "./view-session";

/** Everybody has chat, unless the changes say otherwise. */
export function seedDesign(services: TestServices, changes: object, status = "pilot") {
  const design = {
    conditions: { solo: {}, aided: { assistant: {} } },
    arms: { treated: { conditions: ["aided"] } },
    tasks: { types: { write: ["door-log", "stamp-card"], modify: ["seat-block"] }, order: "fixed" },
    periods: [{ minutes: 10 }],
    survey: [],
    analysis: {},
  };
  return seedStudy(services, { base: "demo", status, changes: { ...design, ...changes } });
}

/** Someone who has consented, and what they can do. Each step gives their view afterwards. */
export async function visitor(services: TestServices, study: string, enrolment = {}) {
  const enrolled = await enrolParticipant(services, {
    study,
    parameters: {},
    key: randomUUID(),
    ...enrolment,
  });
  await openStream(services, enrolled);
  const row = async () => settleDeadline(services, await findParticipant(services, enrolled.id));
  const view = async () => viewSession(services, await row());
  return {
    id: enrolled.id,
    row,
    view,
    stage: async () => (await view()).stage,
    async next(answers = {}) {
      await advance(services, await row(), { answers, eventCount: 0 });
      return (await view()).stage;
    },
    async submit() {
      const now = await row();
      await handInAttempt(services, now, {
        attempt: now.attemptId,
        stream: now.stream,
        action: "submit",
        code: "",
      });
      return (await view()).stage;
    },
  };
}
