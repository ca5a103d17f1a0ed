// Turns a .weft module into a self-contained, typed ES module.

export { createEsModule } from './es-module.ts';
export type { EsModule, EsModuleOptions, ParameterFile } from './es-module.ts';
export { writeEsModule } from './folder.ts';
