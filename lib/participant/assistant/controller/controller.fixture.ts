import { expect } from "vitest";
import { Outbox } from "@/lib/participant/log/outbox";
import { Recorder } from "@/lib/participant/log/recorder";
import { ServerClock } from "@/lib/participant/log/server-clock";
import { HeadlessWorkspace } from "@/lib/participant/workspace/headless";
import { assistantApi } from "../assistant-api";
import { cardsIn } from "../pane/cards";
import type { useAssistantServer } from "../server/assistant.fixture";
import { startAssistant } from "./controller";

/** The real controller on a fake clock, calling the real routes and the mock model. */
export async function openAssistant(world: ReturnType<typeof useAssistantServer>, assistant: object) {
  const { client } = await world.seatWith(assistant, { "limits.callsPerParticipant": 200 });
  const { stage, participant } = await client.json("/api/session");
  let ids = 0;
  const page = { time: 0, newId: () => `1.${++ids}` };
  const clock = new ServerClock({ monotonic: () => page.time, wall: () => page.time });
  page.recorder = new Recorder(1, new Outbox({ put() {}, remove() {} }, async () => ({})), clock);
  const log = [];
  const drafts = {};
  let checked = 0;

  function load(code: string) {
    const workspace = new HeadlessWorkspace(page, log, { attempt: stage.attempt.id, participant, code });
    workspace.drafts = {
      read: () => ({ ...drafts }),
      write: (field, text) => Object.assign(drafts, { [field]: text }),
    };
    return { workspace, ...startAssistant(workspace, stage.assistant, assistantApi(client)) };
  }

  const user = {
    ...load(stage.attempt.starter),
    /** The old page goes without a word, as in a browser. */
    reload() {
      user.workspace.record = () => {};
      Object.assign(user, load(user.workspace.code));
    },
    pane: () => user.store.getState().pane,
    titles: () => cardsIn(user.pane().rows).map(({ suggestion }) => suggestion.title),
    events: (...types: string[]) => log.filter(({ type }) => types.includes(type)),
    type: (text: string) => user.workspace.edit("typed", [user.workspace.code.length, 0, text]),
    pass: (seconds: number) => user.workspace.passUntil(page.time + seconds * 1000),
    /** Polls a value while replies come in. The clock stands still. */
    poll: (read: () => unknown) =>
      expect.poll(() => user.pass(0).then(read), { interval: 5, timeout: 60_000 }),
    fail() {
      const error = { type: "ZeroDivisionError", message: "division by zero", line: 4 };
      const output = [{ channel: "stderr", text: "ZeroDivisionError: division by zero\n" }];
      user.workspace.record({ type: "run_finished", run: "r", outcome: "error", error, output });
    },
    /** Expects these batches since the last call and no others, each as its trigger, its end and the reason. */
    async expectBatches(...added: string[]) {
      const batches = () =>
        user.events("batch_requested").map(({ batch, trigger }) => {
          const ends = user.events("batch_shown", "batch_discarded", "batch_withheld", "batch_failed");
          const end = ends.find((event) => event.batch === batch);
          return [trigger, end?.type.slice(6), end?.reason ?? end?.cause].filter(Boolean).join(" ");
        });
      await user.poll(() => batches().slice(checked)).toEqual(added);
      checked += added.length;
    },
  };
  return user;
}
