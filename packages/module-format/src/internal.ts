// What @weft/wgsl-format needs to check its part of a module. It is not public, and may change in any release.

export { MOST_DISPATCH_ARGUMENTS } from './host-program-form.ts';
export * as jsonForm from './json-form.ts';
