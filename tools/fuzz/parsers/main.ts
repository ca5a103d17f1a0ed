// `npm run fuzz:parsers`: feeds mutated inputs to Weft's parsers, which must accept each or refuse it with a diagnostic.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { createReader, type Finding, runCampaign } from './campaign.ts';
import { FORMAT_NAMES, loadFormat } from './format.ts';

/** Larger files make mutants slow, and are mostly weights. */
const LARGEST_SEED = 6000;

const command = new Command('npm run fuzz:parsers --')
  .addArgument(new Argument('[formats...]', 'the formats to fuzz; all by default').choices(FORMAT_NAMES))
  .option('--count <n>', 'mutants of each format', Number, 10_000)
  .option('--seed <n>', 'the seed of the first mutant', Number, 0)
  .option('--folder <folder>', 'also mutate the small files in this folder')
  .option('--output <folder>', 'where to save the inputs that show a fault', 'scratch/fuzz')
  .parse();
const { count, seed, folder, output } = command.opts<{
  count: number;
  seed: number;
  folder?: string;
  output: string;
}>();

function seedsIn(root: string, extension: string): Uint8Array[] {
  return readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((path) => join(root, path))
    .filter((path) => path.endsWith(extension) && statSync(path).size <= LARGEST_SEED)
    .sort()
    .map((path) => new Uint8Array(readFileSync(path)));
}

const reader = createReader();
for (const name of command.args.length > 0 ? command.args : FORMAT_NAMES) {
  const { extension } = await loadFormat(name);
  const onFinding = (finding: Finding) => {
    const path = join(output, `${name}-${finding.seed}${extension}`);
    mkdirSync(output, { recursive: true });
    writeFileSync(path, finding.input);
    writeFileSync(`${path}.log`, finding.details);
    console.log(`${name}, seed ${finding.seed}: ${finding.signature}\n  ${path}`);
  };
  const moreSeeds = folder ? seedsIn(folder, extension) : [];
  const { accepted, refused, fault } = await runCampaign(name, reader, { seed, count, moreSeeds, onFinding });
  console.log(`${name}: ${accepted + refused + fault} run, ${accepted} accepted, ${refused} refused, ${fault} faulty`);
  if (fault > 0) process.exitCode = 1;
}
reader.stop();
