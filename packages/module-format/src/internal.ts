// What Weft's own drivers and targets share. It is not public, and may change in any release.

export { MOST_DISPATCH_ARGUMENTS } from './host-program-form.ts';
export * as jsonForm from './json-form.ts';
export { INSTALL_KOFFI, koffiPackages } from './koffi-packages.ts';
