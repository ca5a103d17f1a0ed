// Weft's `webgpu` target as a contestant.
import { webgpuDriver } from '@weft/driver-webgpu';
import { compete } from './contestant.ts';
import { weftSession } from './weft-session.ts';

compete((job) => weftSession(job, [webgpuDriver]));
