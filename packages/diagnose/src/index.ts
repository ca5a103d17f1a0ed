// Finds what is wrong, or slow.
export { check, type CheckOptions, type CheckResult } from './check/check.ts';
export type { Call } from './compare/call.ts';
export { compare, type CompareOptions, type Comparison, type Divergence } from './compare/compare.ts';
export { profile, type DispatchProfile, type Profile, type ProfileOptions } from './profile.ts';
export { seededInputs, type SeedOptions } from './seeded-inputs.ts';
