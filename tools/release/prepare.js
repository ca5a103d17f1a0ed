// The root's `prepare` script, which an install from git runs. It is JavaScript, as the tools to run TypeScript may be missing.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import process from 'node:process';

// npm would link the global package to its temporary clone, delete that, and report success.
const { npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (isGlobal === 'true' && copies !== 'true' && /git-clone\w+$/.test(process.cwd())) {
  process.stderr.write('error: to install Weft globally from git, add the flag --install-links\n');
  process.exit(1);
}

// Under `npm install --global`, npm sends the clone's dependencies to the global folder, and leaves out those for development.
if (!existsSync('node_modules/tsx')) {
  const local = '--global=false --location=project --prefix=.';
  execSync(`npm install ${local} --include=dev --include=optional --ignore-scripts --no-save --no-audit`, {
    stdio: 'inherit',
  });
}
execFileSync(process.execPath, ['--import=tsx', '--conditions=weft-source', 'tools/release/build-weft.ts'], {
  stdio: 'inherit',
});
