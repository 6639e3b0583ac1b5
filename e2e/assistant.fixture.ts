import type { SentEvent } from "@/lib/participant/protocol/event-batch";
import type { ParticipantPage } from "./support/participant";
import { test as base, expect } from "./support/test";

export const MINUTE = 60_000;

/** Real time flows beside the fake clock, so the waits are too long to pass by themselves. */
export const SLOW = { idleSeconds: 300, settleSeconds: 120, cooldownSeconds: 1200, expireSeconds: 3600 };

/** The assistant's pane, and what its page has logged. */
export class Pane {
  study = "";
  private checked = 0;
  private readonly log = new Map<string, SentEvent>();

  constructor(readonly participant: ParticipantPage) {
    participant.page.on("request", (request) => {
      if (!request.url().endsWith("/api/events")) return;
      const { stream, events } = request.postDataJSON() as { stream: number; events: SentEvent[] };
      for (const event of events) this.log.set(`${stream}:${event.seq}`, event);
    });
  }

  root = () => this.participant.assistant();
  button = (name: string) => this.root().getByRole("button", { name, exact: true });
  suggestions = () => this.root().getByRole("region", { name: "Suggestions" });
  cards = () => this.suggestions().locator("li:has(> [aria-expanded])");
  card = (title: string) => this.cards().filter({ hasText: title });
  messages = () => this.root().getByRole("list", { name: "Messages" }).locator("> li");
  box = () => this.root().getByRole("textbox", { name: "Message" });
  preview = () => this.participant.page.getByRole("region", { name: "Preview" });
  proposal = () => this.preview().getByRole("textbox", { name: /^Proposed code/ });

  /** The demo's tasks beside this assistant. Its first task raises ZeroDivisionError as it stands. */
  async addStudy(assistant: object) {
    this.study = await this.participant.app.addStudy("demo", {
      "conditions.suggest-preview.assistant": assistant,
      "periods.0.minutes": 600,
      "limits.callsPerParticipant": 200,
    });
  }

  async begin(assistant: object) {
    await this.addStudy(assistant);
    await this.participant.begin(this.study);
  }

  async toggle(title: string) {
    await this.card(title).locator("> button").click();
  }

  async send(text: string) {
    await this.box().fill(text);
    await this.box().press("Enter");
  }

  /** Moves the clock on, and waits until the page has acted on it. */
  async pass(minutes: number) {
    const jumps = async () =>
      (await this.events("clock_anchored")).filter(({ shiftMs }) => shiftMs > MINUTE / 2);
    const before = (await jumps()).length;
    await this.participant.advanceClock(minutes * MINUTE);
    await expect.poll(jumps, { intervals: [20] }).toHaveLength(before + 1);
    await this.participant.saved();
  }

  async events<Type extends SentEvent["type"]>(...types: Type[]) {
    await this.participant.saved();
    return [...this.log.values()].filter((event): event is Extract<SentEvent, { type: Type }> =>
      types.includes(event.type as Type),
    );
  }

  /** Each batch so far, as "idle discarded stale": its trigger, its end, and the reason. */
  async batches() {
    const ends = await this.events("batch_shown", "batch_discarded", "batch_withheld", "batch_failed");
    return (await this.events("batch_requested")).map(({ batch, trigger }) => {
      const end = ends.find((event) => event.batch === batch);
      const why = end && ("reason" in end ? end.reason : "cause" in end && end.cause);
      return [trigger, end?.type.replace("batch_", ""), why].filter(Boolean).join(" ");
    });
  }

  /** Expects these since the last call, and no others. */
  async expectBatches(...added: string[]) {
    await expect
      .poll(async () => (await this.batches()).slice(this.checked), { intervals: [20] })
      .toEqual(added);
    this.checked += added.length;
  }
}

export const test = base.extend<{ pane: Pane }>({
  permissions: ["clipboard-read", "clipboard-write"],
  pane: ({ participant }, use) => use(new Pane(participant)),
});
