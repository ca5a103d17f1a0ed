// The workers' scripts. Each is fetched when a channel is first called.
import compilerScript from '../workers/compiler-worker.ts?worker&url';
import type { CompilerServices } from '../workers/compiler-worker.ts';
import viewScript from '../workers/view-worker.ts?worker&url';
import type { ViewServices } from '../workers/view-worker.ts';
import { Channel } from './channel.ts';

export const compilerChannel = () => new Channel<CompilerServices>(compilerScript, 'the compiler');
export const viewChannel = () => new Channel<ViewServices>(viewScript, 'the viewer');
