// onnxruntime-node as a contestant. Its threads spin between ops, as they do by default.
import peer from 'onnxruntime-node';
import { compete } from './contestant.ts';
import { peerSession } from './onnxruntime.ts';

compete((job) => peerSession(peer, job, { executionProviders: ['cpu'], intraOpNumThreads: job.threads }));
