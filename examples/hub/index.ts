// What the examples' commands share.
export { download, type HubFiles } from './download.ts';
export { progressBar, runCommand } from './terminal.ts';
