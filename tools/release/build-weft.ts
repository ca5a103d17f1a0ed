// Builds the root package, `weft`, from source into `dist`.
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from './bundle.ts';
import { WEFT_MODULES, workspacePackages, workspaceRoot } from './workspace.ts';

// In the clone that npm makes for a git URL, no pnpm has linked the packages to each other.
const links = join(workspaceRoot, 'node_modules/@weft');
rmSync(links, { recursive: true, force: true });
if (!existsSync(join(workspaceRoot, 'node_modules/.pnpm'))) {
  mkdirSync(links);
  for (const { folder, manifest } of workspacePackages()) {
    symlinkSync(folder, join(workspaceRoot, 'node_modules', manifest.name), 'junction');
  }
}

try {
  await bundle({
    folder: workspaceRoot,
    modules: WEFT_MODULES,
    apart: ['@weft/driver-cuda', '@weft/driver-native', '@weft/driver-vulkan', '@weft/driver-webgpu'],
    commands: { weft: './apps/cli/bin/weft.js', 'weft-opt': './apps/opt/bin/weft-opt.js' },
  });
} finally {
  rmSync(links, { recursive: true, force: true });
}
