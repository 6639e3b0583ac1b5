export { due, eventsFor, nextDue, type PolicyStep } from "./due";
export { type Explanation, explain } from "./explain";
export { observe } from "./observe";
export { policyOf } from "./policies";
export { initialPolicy, type PolicyState } from "./state";
