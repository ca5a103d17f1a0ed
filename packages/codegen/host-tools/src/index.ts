// Finds and runs the programs that targets build their kernels with.
export { ToolChooser } from './choose-tool.ts';
export { foldersOf, locate, namesIn, versionedClangs } from './find-program.ts';
export { node, USE_WASM } from './node.ts';
export { inParallel } from './parallel.ts';
export { refuseAs, run, runNow, ToolFailure } from './run-program.ts';
export { removeFolder } from './temporary-folders.ts';
export { inWorkFolder, makeWorkFolder, runOnFiles } from './work-folder.ts';
