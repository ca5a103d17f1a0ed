// What `weft-opt` needs to behave as `weft` does. This entry is no part of the public API.

export { commandLine, newProgram, type CommandLine } from './command-line.ts';
export { compileOptions } from './compilation.ts';
export { addCompilerFlags, addFlag, AttachedOption } from './compiler-flags.ts';
export type { Context } from './context.ts';
export { inputName, readInput, requireFolderFor } from './files.ts';
export { addFlagFileOption } from './flag-files.ts';
export { folderOf } from './output-checks.ts';
export { addPluginOption } from './plugin-files.ts';
export { convertParts } from './split-input.ts';
export type { Streams } from './terminal.ts';
