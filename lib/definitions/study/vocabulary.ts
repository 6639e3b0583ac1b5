export const MODES = ["live", "pilot", "preview", "bot"] as const;
export type Mode = (typeof MODES)[number];

export const STUDY_STATUSES = ["draft", "pilot", "live", "closed"] as const;
export type StudyStatus = (typeof STUDY_STATUSES)[number];

export const PARTICIPANT_STATUSES = [
  "active",
  "completed",
  "screened_out",
  "dropped_out",
  "withdrawn",
] as const;
export type ParticipantStatus = (typeof PARTICIPANT_STATUSES)[number];

export const ATTEMPT_STATUSES = [
  "in_progress",
  "submitted",
  "timed_out",
  "skipped",
  "abandoned",
  "not_reached",
] as const;
export type AttemptStatus = (typeof ATTEMPT_STATUSES)[number];

export { ROLES, type Role } from "./schema/role";
