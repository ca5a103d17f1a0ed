// Finds NVRTC, and compiles with it. It is a library, but is called from a process of its own: it needs a far deeper stack
// than koffi's asynchronous calls have, and it changes the limits of the process that it is in.
import { foldersOf, locate, namesIn, node, runNow, runOnFiles, ToolFailure } from '@weft/host-tools';
import { INSTALL_KOFFI, koffiPackages } from '@weft/module-format/internal';
import { nvidiaFlags, toolkitFolders } from './toolkit.ts';

const LIBRARY = /^(libnvrtc\.so[.\d]*|nvrtc64_[_\d]+\.dll)$/;

/** NVRTC opens this by its bare name, which the loader can resolve only if it is loaded already, or on its path. */
const BUILTINS = /^(libnvrtc-builtins\.so\.\d+\.\d+|nvrtc-builtins64_\d+\.dll)$/;

/** Takes koffi's path, the libraries as JSON with NVRTC last, and NVRTC's options. */
const SCRIPT = `
const fs = require('node:fs');
const [koffiPath, libraries, ...options] = process.argv.slice(2);
try {
  const koffi = require(koffiPath);
  koffi.config({ sync_stack_size: 16 << 20 });
  globalThis.loaded = JSON.parse(libraries).map((path) => koffi.load(path));
  const nvrtc = loaded.at(-1);
  const check = (status, log = () => '') => {
    if (status !== 0) throw new Error(log() || nvrtc.func('str nvrtcGetErrorString(int)')(status));
  };
  const program = [null];
  const read = (what) => {
    const size = [0];
    check(nvrtc.func('int nvrtcGet' + what + 'Size(void*, _Out_ size_t*)')(program[0], size));
    const text = Buffer.alloc(Number(size[0]));
    check(nvrtc.func('int nvrtcGet' + what + '(void*, void*)')(program[0], text));
    return text.toString().replace(/\\0+$/, '');
  };
  const create = nvrtc.func('int nvrtcCreateProgram(_Out_ void**, str, str, int, void*, void*)');
  check(create(program, fs.readFileSync('kernels.cu', 'utf8'), 'kernels.cu', 0, null, null));
  const compile = nvrtc.func('int nvrtcCompileProgram(void*, int, const char**)');
  check(compile(program[0], options.length, options), () => read('ProgramLog'));
  fs.writeFileSync('kernels.ptx', read('PTX'));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}`;

/** The host's options may name files relative to its own folder, and an Electron app must not start itself again. */
const PLAIN_NODE = { NODE_OPTIONS: '', ELECTRON_RUN_AS_NODE: '1' };

export function compileWithNvrtc(library: string, source: string, capability: number): Promise<Uint8Array> {
  const { fs, path } = node();
  const folder = path.dirname(fs.realpathSync(library));
  const libraries = [...namesIn(folder, BUILTINS).map((name) => path.join(folder, name)), library];
  const flags = ['nvrtc.cjs', koffiPath(), JSON.stringify(libraries), ...nvidiaFlags(capability)];
  return runOnFiles(process.execPath, flags, { 'nvrtc.cjs': SCRIPT, 'kernels.cu': source }, 'kernels.ptx', PLAIN_NODE);
}

function koffiPath(): string {
  // A CommonJS bundle has no `import.meta`.
  const require = process.getBuiltinModule('module').createRequire(import.meta.url ?? __filename);
  for (const name of koffiPackages(process)) {
    try {
      return require.resolve(name);
    } catch {
      // It is not installed.
    }
  }
  throw new ToolFailure(`it needs the package koffi; ${INSTALL_KOFFI}`);
}

/** Best first: where the environment points, and then the system's own. */
export function findNvrtc(): string[] {
  const { fs, os, path } = node();
  const environments = [...foldersOf('VIRTUAL_ENV'), ...foldersOf('CONDA_PREFIX')];
  const toolkits = toolkitFolders().flatMap((root) =>
    ['lib64', 'lib', 'bin/x64', 'bin'].map((part) => `${root}/${part}`),
  );
  const folders = [
    ...foldersOf(os.platform() === 'win32' ? 'PATH' : 'LD_LIBRARY_PATH'),
    ...environments.flatMap(wheelFolders),
    ...toolkits,
  ];
  const found = folders.flatMap((folder) => namesIn(folder, LIBRARY).map((name) => path.join(folder, name)));
  return [...found, ...systemLibraries()].filter((library) => fs.existsSync(library));
}

/** Where pip puts the libraries of NVIDIA's wheels. */
function wheelFolders(environment: string): string[] {
  const pythons = namesIn(`${environment}/lib`, /^python\d/).map((name) => `lib/${name}`);
  return [...pythons, 'Lib'].flatMap((python) => {
    const nvidia = `${environment}/${python}/site-packages/nvidia`;
    const wheels = namesIn(nvidia, /^(cu\d+|cuda_nvrtc)$/);
    return wheels.flatMap((wheel) => ['lib', 'bin', 'bin/x86_64'].map((part) => `${nvidia}/${wheel}/${part}`));
  });
}

/** Those in the loader's cache, which only Linux has. */
function systemLibraries(): string[] {
  try {
    const listing = locate('/sbin/ldconfig').map((ldconfig) => runNow(ldconfig, ['-p']));
    return [...listing.join().matchAll(/^\s*libnvrtc\.so.* => (.+)$/gm)].map(([, library]) => library);
  } catch (error) {
    if (error instanceof ToolFailure) return [];
    throw error;
  }
}
