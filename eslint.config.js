// Lint rules for all code, and the layers that decide which package may import which.
import js from '@eslint/js';
import { createProjectGraphAsync } from '@nx/devkit';
import nx from '@nx/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

// The boundary rule reads Nx's cached graph, and passes in silence when there is none.
await createProjectGraphAsync();

/** What each layer builds on directly. A package names its layer with a `layer:*` tag in its package.json. */
const layers = {
  format: [],
  core: ['format'],
  dialect: ['core'],
  'frontend-dialect': ['dialect'],
  middle: ['dialect'],
  input: ['frontend-dialect', 'middle'],
  flow: ['middle'],
  codegen: ['middle'],
  target: ['codegen'],
  runtime: ['format'],
  oracle: ['runtime', 'middle'],
  compiler: ['input', 'flow', 'codegen', 'runtime'],
  product: ['compiler', 'target', 'oracle'],
  app: ['product'],
};

const reachable = (layer) => [layer, ...layers[layer].flatMap(reachable)];

/** The boundary rule, with `extra` layers open to every package. */
function boundaries(...extra) {
  const depConstraints = Object.keys(layers).map((layer) => {
    // No target imports another: what two of them share belongs in a codegen package.
    const own = layer === 'target' ? layers.target : [layer];
    const allowed = new Set([...own, ...extra].flatMap(reachable));
    return { sourceTag: `layer:${layer}`, onlyDependOnLibsWithTags: [...allowed].map((name) => `layer:${name}`) };
  });
  return { '@nx/enforce-module-boundaries': ['error', { depConstraints, checkDynamicDependenciesExceptions: ['.*'] }] };
}

export default defineConfig(
  globalIgnores(['**/dist', '**/scratch', '.nx']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    plugins: { '@nx': nx },
    rules: {
      ...boundaries(),
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  // Names from a model must stay text.
  {
    files: ['apps/web/src/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            ':matches(Identifier, JSXIdentifier)[name=/^(inner|outer|insertAdjacent|dangerouslySetInner)HTML$/]',
          message: 'Build elements, and set their text.',
        },
      ],
    },
  },
  // A test of generated code needs the runtime to run it.
  { files: ['**/*.test.ts', 'packages/targets/*/test/**'], rules: boundaries('runtime') },
);
