// Plants each fault in turn, and fails unless the fuzzer finds it. The seeds are ones that pass without any.
import { runCampaign } from './campaign.ts';
import { languageNamed } from './languages.ts';
import { environmentWith, PLANTED_FAULTS } from './planted-faults.ts';
import { operationsIn } from './program.ts';

const MOST_PROGRAMS = 2000;

const languages = [await languageNamed('stablehlo')];
const campaign = {
  languages,
  firstSeed: 1,
  count: MOST_PROGRAMS,
  contestants: [['wasm', 1] as const],
  jobs: 1,
  findings: 1,
};

for (const fault of PLANTED_FAULTS.filter(({ name }) => name.includes(process.argv[2] ?? ''))) {
  const environment = environmentWith(fault);
  let verdict = `not found in ${MOST_PROGRAMS} programs`;
  const { failures } = await runCampaign(
    { ...campaign, folder: 'scratch/planted', environment },
    ({ seed, program, outcome }) => {
      const ops = operationsIn(program).map(({ op }) => op.replace(/^\w+\./, ''));
      verdict = `found by program ${seed} (${outcome.kind}), and shrunk to ${ops.join(', ')}`;
    },
  );
  console.log(`${fault.name}\n  ${verdict}`);
  if (failures === 0) process.exitCode = 1;
}
