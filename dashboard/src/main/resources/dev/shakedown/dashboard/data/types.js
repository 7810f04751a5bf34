// `#schema` is made from the service's OpenAPI document each time that the types are checked.

/** @typedef {import("#schema").components["schemas"]} Schemas */

/** @typedef {Schemas["Activity"]} Activity */
/** @typedef {Schemas["Analysis"]} Analysis */
/** @typedef {Schemas["Artifact"]} Artifact */
/** @typedef {Schemas["Check"]} Check */
/** @typedef {Schemas["Pair"]} Pair */
/** @typedef {Schemas["Counts"]} Counts */
/** @typedef {Schemas["Estimate"]} Estimate */
/** @typedef {Schemas["Event"]} Event */
/** @typedef {Schemas["Failures"]} Failures */
/** @typedef {Schemas["FailureGroup"]} FailureGroup */
/** @typedef {Schemas["GridRow"]} GridRow */
/** @typedef {Schemas["HalfPass"]} HalfPass */
/** @typedef {Schemas["Message"]} Message */
/** @typedef {Schemas["Model"]} Model */
/** @typedef {Schemas["Part"]} Part */
/** @typedef {Schemas["Result"]} Result */
/** @typedef {Schemas["Standing"]} Standing */
/** @typedef {Schemas["Suite"]} Suite */
/** @typedef {Schemas["Summary"]} Summary */
/** @typedef {Schemas["Sweep"]} Sweep */
/** @typedef {Schemas["SweepRequest"]} SweepRequest */
/** @typedef {Schemas["Table"]} Table */
/** @typedef {Schemas["Timeline"]} Timeline */
/** @typedef {Schemas["Trial"]} Trial */
/** @typedef {Schemas["TrialSummary"]} TrialSummary */

export {};
