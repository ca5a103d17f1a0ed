// Starts the app.
import { render } from 'preact';
import { App } from './app.tsx';
import { restoreProgram } from './program/programs.ts';
import { followAddress } from './route.ts';

restoreProgram();
followAddress();
render(<App />, document.getElementById('app') as HTMLElement);
