// The worker that compares texts and lays out graphs, either of which can take seconds.
import { serve } from '../work/serve.ts';
import { compareTexts } from './diff.ts';
import { layOut } from './layout.ts';

const services = { compareTexts, layOut };
export type ViewServices = typeof services;
serve(services);
