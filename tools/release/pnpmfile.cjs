// What pnpm does to a manifest as it packs it: takes out all that only makes sense in the workspace.
/* global module */

function beforePacking(manifest) {
  for (const field of ['devDependencies', 'nx', 'packageManager', 'private', 'scripts']) delete manifest[field];

  // `files` leaves out the helpers that only the workspace's own tests and tools use.
  if (manifest.files?.includes('!dist/testing.*')) delete manifest.exports['./testing'];
  for (const [subpath, conditions] of Object.entries(manifest.exports ?? {})) {
    delete conditions['weft-source'];
    if (Object.keys(conditions).length === 0) delete manifest.exports[subpath];
  }
  for (const file of Object.keys(manifest.browser ?? {})) if (file.startsWith('./src/')) delete manifest.browser[file];

  // For tools that don't read `exports`, as TypeScript doesn't with `moduleResolution: node10`.
  const entry = manifest.exports?.['.'];
  return { ...manifest, main: entry?.default, types: entry?.types };
}

module.exports = { hooks: { beforePacking } };
