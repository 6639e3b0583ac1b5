import { AppError } from "@/lib/base/shared/errors";
import type { SuggestionSettings } from "@/lib/definitions/study/schema/suggestions";
import { addTo, type Tallies } from "./bootstrap";
import { laterTally } from "./learning-lift";
import { RANDOM_DRAWS, randomTallies } from "./random-policy";
import { conductOf, replay } from "./replay";
import { compare, type PolicyReport, policyRow, type Scored } from "./report";
import { addTallies, score, type Tally, wantsHelp } from "./score";
import type { Reference, Trace, TraceSource } from "./trace";
import { GRID, LEAST_PEOPLE, type Tuning, tune, type Weights } from "./tune";

export interface NamedPolicy {
  name: string;
  settings: SuggestionSettings;
}

export interface EvaluateOptions {
  latencyMs: number;
  tune: boolean;
  progress?: (message: string) => void;
}

interface Contender extends Scored {
  settingsFor(person: string): SuggestionSettings;
}

const isAware = ({ settings }: NamedPolicy): boolean => settings.policy === "situation-aware";

function withWeights(settings: SuggestionSettings, weights: Weights): SuggestionSettings {
  return { ...settings, situation: { ...settings.situation, ...weights } };
}

/** The policy is handed the work alone. Labels meet its conduct only afterwards. */
function tallyOf(settings: SuggestionSettings, { work, reference }: Trace, latencyMs: number): Tally {
  return score(conductOf(replay(settings, work, { latencyMs })), reference);
}

async function tuneOn(
  source: TraceSource,
  { policy, timer }: { policy: NamedPolicy; timer: NamedPolicy | undefined },
  { latencyMs, progress }: EvaluateOptions,
): Promise<Tuning | null> {
  const candidates = GRID.map((weights) => ({ weights, tallies: new Map() as Tallies }));
  const timerTallies: Tallies = new Map();
  const people = new Set<string>();
  for await (const trace of source.traces()) {
    if (trace.reference.reviewed.length === 0) continue;
    const { person } = trace.work;
    if (people.size === 0) progress?.(`Tuning ${policy.name} over ${GRID.length} settings…`);
    people.add(person);
    if (timer) addTo(timerTallies, person, tallyOf(timer.settings, trace, latencyMs));
    for (const { weights, tallies } of candidates) {
      addTo(tallies, person, tallyOf(withWeights(policy.settings, weights), trace, latencyMs));
    }
  }
  return people.size < LEAST_PEOPLE ? null : tune(candidates, timer ? timerTallies : null);
}

/** A tuned policy enters twice: with weights that never saw the person being scored, and as written. */
function contendersFor(policy: NamedPolicy, tuning: Tuning | undefined): Contender[] {
  const enter = (name: string, settingsFor: Contender["settingsFor"]): Contender => ({
    name,
    settingsFor,
    tallies: new Map(),
    later: isAware(policy) ? { adaptive: new Map(), frozen: new Map() } : undefined,
  });
  const { name, settings } = policy;
  if (!tuning) return [enter(name, () => settings)];
  return [
    enter(name, (person) => withWeights(settings, tuning.heldOut.get(person) ?? tuning.overall)),
    enter(`${name} (untuned)`, () => settings),
  ];
}

function enterTrace({ settingsFor, tallies, later }: Contender, trace: Trace, latencyMs: number): void {
  const { person } = trace.work;
  const settings = settingsFor(person);
  addTo(tallies, person, tallyOf(settings, trace, latencyMs));
  if (!later || trace.reference.reviewed.length === 0) return;
  for (const learning of ["adaptive", "frozen"] as const) {
    addTo(later[learning], person, laterTally(settings, trace, { learning, latencyMs }));
  }
}

/** Scores policies on recorded work, beside silence, chance, and what the source's own assistant did. */
export async function evaluate(
  source: TraceSource,
  policies: NamedPolicy[],
  options: EvaluateOptions,
): Promise<PolicyReport> {
  const timer = policies.find((policy) => !isAware(policy));
  const tunings = new Map<string, Tuning>();
  for (const policy of options.tune ? policies.filter(isAware) : []) {
    const tuning = await tuneOn(source, { policy, timer }, options);
    if (tuning) tunings.set(policy.name, tuning);
  }

  const contenders = policies.flatMap((policy) => contendersFor(policy, tunings.get(policy.name)));
  const silent: Scored = { name: "always-silent", tallies: new Map() };
  const recorded = new Map<string, Tallies>();
  const references: Reference[] = [];
  for await (const trace of source.traces()) {
    const { reference } = trace;
    if (references.push(reference) % 100 === 1) options.progress?.(`Replaying trace ${references.length}…`);
    addTo(
      silent.tallies,
      reference.person,
      score({ interruptions: [], requests: 0, overtaken: 0 }, reference),
    );
    for (const contender of contenders) enterTrace(contender, trace, options.latencyMs);
    if (!trace.recorded) continue;
    const name = `${trace.recorded.condition} (as recorded)`;
    const tallies = recorded.get(name) ?? new Map();
    recorded.set(name, tallies);
    addTo(tallies, reference.person, score(trace.recorded.conduct, reference));
  }
  const { ms } = addTallies(silent.tallies.values());
  if (ms === 0) throw new AppError("invalid", "There is no recorded work to replay.");

  const aware = contenders.filter(({ later }) => later);
  const matched = aware[0] ?? contenders[0] ?? silent;
  const random = {
    name: "random",
    tallies: randomTallies(references, addTallies(matched.tallies.values()).interruptions),
  };
  const baseline = contenders.find(({ name }) => name === timer?.name);
  const labels = references.flatMap((reference) => reference.labels);
  const labelled = references.some(({ reviewed }) => reviewed.length > 0);
  const notes = [
    ...source.notes,
    `random interrupts as often as ${matched.name}, and is the mean of ${RANDOM_DRAWS} draws.`,
    ...[...tunings.keys()].map(
      (name) => `${name} is scored leave-one-out: each person's weights were tuned on the others.`,
    ),
    ...(labelled ? [] : ["There are no reference labels, so only rates are reported."]),
    ...(labelled && aware.length > 0
      ? ["Learning Lift rests on simulated feedback, not on real responses."]
      : []),
  ];
  const asRecorded = [...recorded].map(([name, tallies]) => ({ name, tallies }));
  return {
    format: source.format,
    people: silent.tallies.size,
    hours: ms / 3_600_000,
    labels: {
      help: labels.filter(wantsHelp).length,
      disputed: labels.filter(({ action }) => action === "disputed").length,
    },
    latencySeconds: options.latencyMs / 1000,
    policies: [silent, random, ...contenders, ...asRecorded].map(policyRow),
    comparisons: baseline && labelled ? aware.map((policy) => compare(policy, baseline)) : [],
    tuned: Object.fromEntries([...tunings].map(([name, { overall }]) => [name, overall])),
    notes,
  };
}
