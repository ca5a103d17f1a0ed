import { defineConfig } from 'vitest/config';

// Tests import other packages from source, so that none needs a build first.
const conditions = ['weft-source', 'node', 'import'];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: { include: ['**/*.test.ts'], exclude: ['**/node_modules/**', '**/dist/**'], testTimeout: 120_000 },
});
