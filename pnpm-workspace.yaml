packages:
  - .
  - apps/*
  - examples/*
  - packages/*
  - packages/*/*
  - tools

# Their install scripts only check or fetch what their platform packages already hold. onnxruntime-node's fetches CUDA files.
ignoredBuiltDependencies:
  - esbuild
  - koffi
  - nx
  - onnxruntime-node
  - protobufjs
  - webgpu

# Lets set-up replace a node_modules that `npm install` left, without a prompt.
confirmModulesPurge: false
updateNotifier: false

# A package finds only the workspace packages that it declares, and a copy of the workspace never finds the original's.
hoistWorkspacePackages: false

# npm installs all of the root's dev dependencies for whoever installs Weft from git. So the tools that only contributors
# need are declared in tools/package.json, and linked at the root from there.
publicHoistPattern:
  - '@changesets/cli'
  - '@eslint/js'
  - '@nx/*'
  - eslint
  - fast-check
  - nx
  - prettier
  - typescript
  - typescript-eslint
  - vitest

pnpmfile: tools/release/pnpmfile.cjs
