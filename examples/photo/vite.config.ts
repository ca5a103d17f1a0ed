// The model needs no set-up. These two headers isolate the page, without which it would run on one thread.
import { defineConfig } from 'vite';

const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export default defineConfig({
  base: './',
  build: { outDir: 'dist/site' },
  server: { headers },
  preview: { headers },
});
