// Builds the site from the packages' sources, into a folder that works under any path.
import { defaultClientConditions, defineConfig, type Plugin } from 'vite';
import { HEADERS, POLICY } from './headers.ts';

/** Puts the policy in the page, for any host, and the headers in the file that Netlify and Cloudflare Pages read. */
const security: Plugin = {
  name: 'weft-security',
  // The development server injects styles and opens a socket, which the policy forbids.
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
  generateBundle() {
    const lines = Object.entries(HEADERS).map(([name, value]) => `  ${name}: ${value}\n`);
    this.emitFile({ type: 'asset', fileName: '_headers', source: `/*\n${lines.join('')}` });
  },
};

export default defineConfig({
  base: './',
  plugins: [security],
  resolve: { conditions: ['weft-source', ...defaultClientConditions] },
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact', development: false } },
  assetsInclude: ['**/*.npz'],
  worker: { format: 'es' },
  // The polyfill would fetch, and the compiler is one large chunk on purpose.
  build: { modulePreload: { polyfill: false }, chunkSizeWarningLimit: 2000 },
  preview: { headers: HEADERS },
});
