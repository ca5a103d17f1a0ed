// Runs before set-up. `npm install` in a checkout writes through pnpm's links, and pnpm would not notice the damage.
import { existsSync, rmSync } from 'node:fs';

if (existsSync('node_modules/.package-lock.json')) rmSync('node_modules', { recursive: true });
