import { counted } from "@/lib/base/shared/counted";
import type { Report } from "../measures/report";
import type { Section } from "./blocks";
import { disruptionSection, fidelitySection, policySection } from "./delivery-sections";
import { leftOutSentence } from "./format";
import { orderSection, preferenceSection, productivitySection } from "./outcome-sections";
import { flowSection, surveySection } from "./participant-sections";
import { authorshipSection, funnelSection, interactionSection } from "./use-sections";

export interface Outline {
  title: string;
  summary: string;
  warnings: string[];
  /** The participants and the paper's three questions. */
  main: Section[];
  further: Section[];
}

export function outline(report: Report): Outline {
  const { study, data } = report;
  const origin = [
    study && `Study ${study.id}`,
    data.versions.length > 0 &&
      `${data.versions.length > 1 ? "versions" : "version"} ${data.versions.join(", ")}`,
    data.modes.length > 0 && `${data.modes.join(" and ")} data`,
    `${counted(data.participants, "participant")} with ${counted(data.attempts, "assigned task")}`,
  ];
  const further = [
    orderSection,
    funnelSection,
    authorshipSection,
    disruptionSection,
    fidelitySection,
    policySection,
    surveySection,
  ];
  return {
    title: study?.title ?? "Study report",
    summary: `${origin.filter(Boolean).join(" · ")}. ${leftOutSentence(data.leftOut, "participant")}`,
    warnings: report.warnings,
    main: [flowSection, productivitySection, preferenceSection, interactionSection].map((build) =>
      build(report),
    ),
    further: further.map((build) => build(report)).filter(({ blocks }) => blocks.length > 0),
  };
}
