// `npm run release`: versions, checks and packs in a throwaway worktree, and only then changes the checkout.
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@weft/module-format';
import { Command } from 'commander';
import { run } from './commands.ts';
import { readPackage, workspaceRoot } from './workspace.ts';

interface ReleaseOptions {
  readonly dryRun?: boolean;
  readonly registry?: string;
}

const git = async (cwd: string, ...args: string[]): Promise<string> => (await run('git', args, cwd)).trim();

async function requireReadiness(): Promise<void> {
  if (await git(workspaceRoot, 'status', '--porcelain')) throw new Error('commit or stash your changes first');
  const folder = join(workspaceRoot, '.changeset');
  const changesets = readdirSync(folder).filter((name) => name.endsWith('.md'));
  if (changesets.length === 0) throw new Error('nothing to release; `npm run changeset` records a change');
  for (const name of changesets) {
    if (!/^['"]?weft['"]?:/m.test(readFileSync(join(folder, name), 'utf8'))) {
      throw new Error(`.changeset/${name} must name the package weft, or the changelog would leave it out`);
    }
  }
}

async function release(scratch: string, { dryRun, registry }: ReleaseOptions): Promise<void> {
  const [copy, packed] = [join(scratch, 'weft'), join(scratch, 'tarballs')];
  await git(workspaceRoot, 'worktree', 'add', '--detach', copy);
  try {
    await run('npm', ['run', '-s', 'changeset', '--', 'version'], copy);
    const tag = `v${readPackage(copy).manifest.version}`;
    if (await git(copy, 'tag', '--list', tag)) throw new Error(`the tag ${tag} exists already`);
    const [, latest] = readFileSync(join(copy, 'CHANGELOG.md'), 'utf8').split(/^## /m);
    console.log(`## ${latest}\nBuilding and checking the packages.`);
    await run('npm', ['run', '-s', 'check:packages', '--', packed], copy);
    const tarballs = readdirSync(packed);
    if (dryRun) return console.log(`${tag} would have ${tarballs.length} tarballs. Nothing was changed.`);

    await git(copy, 'add', '--all');
    await git(copy, 'commit', `--message=Release ${tag}`);
    await git(workspaceRoot, 'merge', '--ff-only', await git(copy, 'rev-parse', 'HEAD'));
    await git(workspaceRoot, 'tag', '--annotate', `--message=Weft ${tag}`, tag);
    const kept = join(workspaceRoot, 'scratch', tag);
    cpSync(packed, kept, { recursive: true });
    console.log(`Tagged ${tag}, and wrote its tarballs to ${kept}. To share it, run \`git push --follow-tags\`.`);
    if (!registry) return;
    // A registry that the user has set for the scope would win over --registry.
    const flags = [`--registry=${registry}`, `--@weft:registry=${registry}`, '--access=public'];
    for (const name of tarballs) console.log(await run('npm', ['publish', `./${name}`, ...flags], kept));
  } finally {
    await git(workspaceRoot, 'worktree', 'remove', '--force', copy);
  }
}

const options = new Command('npm run release --')
  .description('Turn the pending changesets into a version, a changelog entry, a commit, a tag and tarballs.')
  .option('--dry-run', 'Version, pack and check, and keep nothing.')
  .option('--registry <url>', 'Also publish the tarballs there.')
  .parse()
  .opts<ReleaseOptions>();

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'weft-release-')));
try {
  await requireReadiness();
  // `npm run release --dry-run`, with no `--`, gives the flag to npm, which passes it on in the environment.
  const dryRun = options.dryRun || process.env.npm_config_dry_run === 'true';
  delete process.env.npm_config_dry_run;
  await release(scratch, { ...options, dryRun });
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
