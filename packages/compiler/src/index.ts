// Sessions, the plugin registry and the phase pipeline. The compiler knows only the plugins that it is handed.
export type { CompileOptions } from './compilation.ts';
export { PHASES, type Phase } from './phases.ts';
export type { CatalogueEntry } from './pipelines/catalogue.ts';
export { Session, type PipelineOptions } from './session.ts';
