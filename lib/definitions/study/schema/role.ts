export const ROLES = ["practice", "training", "test"] as const;
export type Role = (typeof ROLES)[number];
