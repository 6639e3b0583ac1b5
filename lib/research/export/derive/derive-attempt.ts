import { filterTree } from "@/lib/base/shared/file-tree";
import type { TimedEvent } from "@/lib/definitions/events/event";
import type { Origin } from "@/lib/definitions/events/types/workspace";
import { type Code, filesOf } from "@/lib/definitions/files/files";
import { charactersByAuthor, textByMark } from "@/lib/research/authorship/authors";
import { type AttemptLog, followCode } from "@/lib/research/authorship/follow-code";
import type { Row, Rows } from "../tables";
import type { InteractionKind } from "../tables/assistant";
import { completionRows, decisionRows, interactionRows, messageRows, runRows } from "./activity-rows";
import { type AgentMeasures, type AgentRows, agentMeasures, agentRows } from "./agent-rows";
import { batchRows } from "./batch-rows";
import type { AttemptContext, Owner } from "./context";
import { type Interaction, interactionReader } from "./interaction";
import { hasOwnTests } from "./own-tests";
import { suggestionRows } from "./suggestion-rows";

export interface AttemptInput extends AttemptLog {
  owner: Owner;
  /** Null for a task never opened. */
  openedAt: number | null;
  period: { number: number; openedAt: number };
}

type ActivityRows = Pick<
  Rows,
  "batches" | "suggestions" | "messages" | "interactions" | "decisions" | "completions" | "runs"
>;

type CodeColumn = `chars_${string}` | "own_tests" | "log_intact";
type CountColumn =
  | "keystrokes"
  | "pastes"
  | "runs"
  | "run_errors"
  | "test_runs"
  | "messages"
  | "requests"
  | "expands"
  | "accepts"
  | "deletes"
  | "pauses"
  | "frequency_changes"
  | `${"batches" | "suggestions" | "previews" | "copies" | "completions"}${string}`;
type Columns<Name> = Pick<Row<"attempts">, Extract<keyof Row<"attempts">, Name>>;

export interface DerivedAttempt {
  rows: ActivityRows & AgentRows;
  measures: Columns<CodeColumn | CountColumn> & AgentMeasures;
  finalCode: Code | null;
}

/** Everything about an attempt that its events alone decide. */
export function deriveAttempt(input: AttemptInput): DerivedAttempt {
  const { code, final, intact, markFor } = followCode(input);
  const texts = textByMark(final);
  const timeline = input.events.toSorted((a, b) => a.time - b.time);
  const context: AttemptContext = {
    owner: input.owner,
    openedAt: input.openedAt ?? input.period.openedAt,
    timeline,
    interactions: interactionsIn(timeline),
    textFrom: (sourceId) => texts.get(markFor(sourceId)) ?? "",
  };
  const batches = batchRows(context);
  const end = input.closedAt ?? timeline.at(-1)?.time ?? 0;
  const rows = {
    ...agentRows(context, end),
    batches,
    suggestions: suggestionRows(context, batches),
    messages: messageRows(context),
    interactions: interactionRows(context, input.period),
    decisions: decisionRows(context),
    completions: completionRows(context),
    runs: runRows(context),
  };
  const opened = input.openedAt !== null;
  const chars = opened ? charactersByAuthor(final) : null;
  return {
    rows,
    finalCode: opened ? code : null,
    measures: {
      ...countActivity(timeline, rows),
      ...agentMeasures(context, rows, end),
      ...(!opened && { chars_agent: null }),
      chars_starter: chars?.starter ?? null,
      chars_typed: chars?.typed ?? null,
      chars_assistant: chars?.assistant ?? null,
      chars_pasted: chars?.pasted ?? null,
      chars_unknown: chars?.unknown ?? null,
      own_tests: opened ? hasOwnTests(pythonIn(input.starter), pythonIn(code)) : null,
      log_intact: opened ? intact : null,
    },
  };
}

function pythonIn(code: Code): string {
  return Object.values(filterTree(filesOf(code), (path) => path.endsWith(".py"))).join("\n");
}

function interactionsIn(timeline: readonly TimedEvent[]): Map<TimedEvent, Interaction> {
  const read = interactionReader();
  const interactions = new Map<TimedEvent, Interaction>();
  for (const event of timeline) {
    const interaction = read(event);
    if (interaction) interactions.set(event, interaction);
  }
  return interactions;
}

function count<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length;
}

function countActivity(timeline: readonly TimedEvent[], rows: ActivityRows): Columns<CountColumn> {
  const did = (kind: InteractionKind): number => count(rows.interactions, (row) => row.kind === kind);
  const edits = (...origins: Origin[]): number =>
    timeline.reduce(
      (sum, event) =>
        sum + (event.type === "edits" && origins.includes(event.origin) ? event.steps.length : 0),
      0,
    );
  const runs = rows.runs.filter((run) => run.cause === "run");
  return {
    keystrokes: edits("typed"),
    pastes: edits("paste", "own_paste", "assistant_paste"),
    runs: runs.length,
    test_runs: count(rows.runs, (run) => run.cause === "tests"),
    run_errors: count(runs, ({ outcome }) => outcome === "error" || outcome === "time_limit"),
    messages: did("message"),
    requests: did("request"),
    batches_shown: count(rows.batches, (batch) => batch.outcome === "shown"),
    suggestions_shown: count(rows.suggestions, (suggestion) => suggestion.shown),
    expands: did("expand"),
    previews: did("preview"),
    previews_accepted: did("preview_accept"),
    accepts: did("accept"),
    deletes: did("delete"),
    copies: did("copy"),
    copies_from_chat: count(timeline, (event) => event.type === "code_copied" && event.source === "message"),
    completions_shown: rows.completions.length,
    completions_accepted: count(rows.completions, ({ outcome }) => outcome === "accepted"),
    completions_rejected: count(rows.completions, ({ outcome }) => outcome === "rejected"),
    frequency_changes: did("frequency"),
    pauses: did("pause"),
  };
}
