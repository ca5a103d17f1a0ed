// Sessions, the plugin registry and the phase pipeline. The compiler knows only the plugins that it is handed.
export type { CompileOptions } from './invocation.ts';
export { Session } from './session.ts';
