// The worker that holds the compiler and the runtime. Each page has one of its own.
import { serve } from '../work/serve.ts';
import { build } from './build.ts';
import { describe } from './compilation.ts';
import { classify, prepareDigits } from './digits.ts';
import { explore } from './explore.ts';
import { profileCall, run } from './run.ts';

const services = { describe, explore, build, run, profileCall, prepareDigits, classify };
export type CompilerServices = typeof services;
serve(services);
