import type { LoggedEvent } from "@/lib/definitions/events/event";
import type { Code } from "@/lib/definitions/files/files";
import { assistantSettings, conditionSchema } from "@/lib/definitions/study/schema/condition";
import { Recorder } from "@/lib/participant/log/recorder";
import { ServerClock } from "@/lib/participant/log/server-clock";
import { HeadlessWorkspace } from "@/lib/participant/workspace/headless";
import { deriveAttempt } from "@/lib/research/export/derive/derive-attempt";
import { startAssistant } from "../controller/controller";
import { waitingChanges } from "../pane/pane";

const settle = () => new Promise((done) => setImmediate(done));

/** The real controller on a fake clock. The test plays the model, one step at a time. */
export function openAgent(starter: Code, agent: object, more: object = {}) {
  const settings = assistantSettings(conditionSchema.parse({ assistant: { agent, ...more } }).assistant);
  const [history, logged, asked] = [[], new Map(), []];
  let ids = 0;
  let answer = null;
  const page = { time: 0, newId: () => `id${++ids}` };
  const clock = new ServerClock({ monotonic: () => page.time, wall: () => page.time });
  const outbox = { add: ({ event }) => logged.set(event.seq, event) };
  page.recorder = new Recorder(1, outbox, clock);
  const api = {
    agent(body, onText, signal) {
      asked.push(structuredClone(body));
      return new Promise((resolve) => {
        // A reply can be on its way when the participant presses Stop, so only the time limit ends the call.
        signal.addEventListener("abort", () =>
          queueMicrotask(() => user.isRunning() && answer?.({ outcome: "cancelled" })),
        );
        answer = ({ text = "", ...end }) => {
          answer = null;
          onText(text);
          resolve({ outcome: "ok", ...end });
        };
      });
    },
  };

  function load(code: Code) {
    const workspace = new HeadlessWorkspace(page, history, { attempt: "a", participant: "p", code });
    return { workspace, ...startAssistant(workspace, settings, api) };
  }

  const user = {
    ...load(starter),
    /** Each request to the server. */
    asked,
    isRunning: () => user.store.getState().pane.awaitedReply !== null,
    isAsked: () => answer !== null,
    /** What the model was last told. */
    told: () => asked.at(-1).steps.at(-1)?.content,
    async act(action: () => unknown) {
      action();
      await settle();
    },
    send: (text: string) => user.act(() => user.actions.chat.send(text)),
    reply: (end: object) => user.act(() => answer(end)),
    call: (name: string, input: object | string = {}) =>
      user.reply({
        calls: [
          { id: page.newId(), name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
        ],
      }),
    edit: (path: string, old: string, fresh: string) => user.call("edit", { path, old, new: fresh }),
    waiting: () => waitingChanges(user.store.getState().pane),
    decide: (decision: "accept" | "reject") =>
      user.act(() => user.actions.agent[decision](user.waiting()[0].id)),
    /** Types just after the first place where the file has this text. */
    type(path: string, after: string, text: string) {
      user.workspace.open(path);
      const offset = user.workspace.code.indexOf(after) + after.length;
      user.workspace.edit("typed", [offset, 0, text]);
    },
    async pass(seconds: number) {
      await user.workspace.passUntil(page.time + seconds * 1000);
      await settle();
    },
    /** The old page goes without a word, as in a browser. */
    reload() {
      Object.assign(user.workspace, { record() {} });
      user.workspace.editor.write = () => {};
      answer = null;
      Object.assign(user, load(user.workspace.editor.all()));
    },
    events: (type: string) => history.filter((event) => event.type === type),
    log(): LoggedEvent[] {
      page.recorder.seal();
      return [...logged.values()].map((event) => ({ ...event, stream: 1 }));
    },
    derive: (instead = {}) =>
      deriveAttempt({
        owner: {},
        starter,
        handedIn: user.workspace.editor.all(),
        openedAt: 0,
        closedAt: page.time,
        period: { number: 1, openedAt: 0 },
        events: user.log(),
        ...instead,
      }),
  };
  return user;
}
