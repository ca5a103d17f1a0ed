// The files of Node, named by paths or by `file:` URLs.

interface NodeGlobals {
  process?: { getBuiltinModule?(name: 'url'): { fileURLToPath(url: string): string } };
}

const nodeUrls = () => (globalThis as NodeGlobals).process?.getBuiltinModule?.('url');

export function hasFiles(): boolean {
  return nodeUrls() !== undefined;
}

export function pathOf(location: string): string {
  return (location.startsWith('file:') && URL.canParse(location) && nodeUrls()?.fileURLToPath(location)) || location;
}
