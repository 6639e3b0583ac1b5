import type { Dataset } from "../data/dataset";
import { type Declared, readDeclared } from "../data/declaration";
import { applyRules, type Exclusion } from "../data/exclusions";
import { type Sample, selectSample } from "../data/sample";
import { type Listed, listOutcomes } from "./compare";
import { type Layout, readLayout } from "./layout";

export interface Analysis {
  declared: Declared;
  exclusions: Exclusion[];
  /** Before the declared rules exclude anybody. */
  enrolled: Sample;
  sample: Sample;
  layout: Layout;
  listed: Listed[];
}

/** Everything that is decided before a model is fitted. The report, the scripts and planning all start here. */
export function prepareAnalysis(dataset: Dataset, baseline?: string): Analysis {
  const enrolled = selectSample(dataset, baseline);
  const declared = readDeclared(dataset.study, dataset.declarations, baseline && enrolled.design.baseline);
  const exclusions = applyRules(declared.exclude, dataset.tables.participants ?? [], enrolled.armOf);
  const ruledOut = exclusions.flatMap(({ participants }) => participants.map(({ id }) => id));
  const sample = ruledOut.length > 0 ? selectSample(dataset, baseline, ruledOut) : enrolled;
  const layout = readLayout(sample);
  return { declared, exclusions, enrolled, sample, layout, listed: listOutcomes(sample, layout, declared) };
}
