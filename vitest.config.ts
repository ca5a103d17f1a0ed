import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Tests import other packages from source, so that none needs a build first.
const conditions = ['weft-source', 'node', 'import'];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ['**/*.test.ts'],
    exclude: ['**/node_modules/**', '**/dist/**', '.nx/**'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // No package has global state, so each worker can load the compiler once for all its files.
    isolate: false,
    maxWorkers: availableParallelism(),
  },
});
