// Builds @weft/ort. It is bundled with the parts of Weft that it uses, so that it alone can stand in for
// onnxruntime's packages.
import { join } from 'node:path';
import { bundle } from './bundle.ts';
import { workspaceRoot } from './workspace.ts';

await bundle({ folder: join(workspaceRoot, 'packages/ort'), modules: { index: '@weft/ort' } });
