import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// Tests import other packages from source, so that none needs a build first.
const conditions = ['weft-source', 'node', 'import'];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ['**/*.test.ts'],
    exclude: ['**/node_modules/**', '**/dist/**', '.nx/**'],
    // Compiled kernels stay out of the user's own cache.
    env: { XDG_CACHE_HOME: fileURLToPath(new URL('node_modules/.cache', import.meta.url)) },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // No package has global state, so each worker can load the compiler once for all its files.
    isolate: false,
    maxWorkers: availableParallelism(),
  },
});
