// Lints a tarball with publint, Are the Types Wrong and Weft's own rules.
import { readFileSync } from 'node:fs';
import { getExitCode } from '@arethetypeswrong/cli/internal/getExitCode';
import { typed, untyped, type RenderOptions } from '@arethetypeswrong/cli/internal/render';
import { checkPackage, createPackageFromTarballData, type Package } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { faultsIn } from './contents.ts';

/** As `attw --profile=esm-only`. The command's parts run in this process, since starting it costs more than a check. */
const ESM_ONLY: RenderOptions = { ignoreResolutions: ['node10', 'node16-cjs'] };

export async function lintTarball(path: string): Promise<string[]> {
  const bytes = new Uint8Array(readFileSync(path));
  const unpacked = createPackageFromTarballData(bytes);
  const root = `/node_modules/${unpacked.packageName}/`;
  const files = new Map(unpacked.listFiles().map((file) => [file.slice(root.length), unpacked.readFile(file)]));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: 'warning' });
  return [
    ...faultsIn(files),
    ...messages.map((message) => `publint: ${formatMessage(message, pkg) ?? message.code}`),
    ...(await typeFaults(unpacked)),
  ];
}

async function typeFaults(unpacked: Package): Promise<string[]> {
  const analysis = await checkPackage(unpacked);
  if (!analysis.types) return [untyped(analysis)];
  return getExitCode(analysis, ESM_ONLY) === 0 ? [] : [await typed(analysis, ESM_ONLY)];
}
