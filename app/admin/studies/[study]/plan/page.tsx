import type { ReactNode } from "react";
import { StudyPlan } from "@/components/planning/study-plan";

export default function PlanPage(): ReactNode {
  return <StudyPlan />;
}
