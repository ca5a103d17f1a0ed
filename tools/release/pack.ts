// `npm run pack -- [FOLDER]`: writes the tarball of every public package.
import { resolve } from 'node:path';
import { pack } from './tarballs.ts';

const folder = resolve(process.argv[2] ?? 'scratch/tarballs');
const { size } = await pack(folder);
console.log(`Wrote ${size} tarballs to ${folder}`);
