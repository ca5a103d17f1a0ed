// Weft's `llvm-cpu` target as a contestant.
import { nativeDriver } from '@weft/driver-native';
import { compete } from './contestant.ts';
import { weftSession } from './weft-session.ts';

compete((job) => weftSession(job, [nativeDriver]));
