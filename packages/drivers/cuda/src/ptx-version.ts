// A driver refuses PTX that is labelled with a later version than its own, whatever the PTX holds. This changes the label.

/** The version of PTX that brought each architecture. Of those before Turing, the first that has all that Weft's kernels use. */
const FIRST_VERSIONS: Readonly<Record<number, number | undefined>> = {
  ...{ 50: 63, 52: 63, 53: 63, 60: 63, 61: 63, 62: 63, 70: 63, 72: 63, 75: 63 },
  ...{ 80: 70, 86: 71, 87: 74, 88: 90, 89: 78, 90: 78 },
  ...{ 100: 86, 101: 86, 103: 88, 107: 94, 110: 90, 120: 87, 121: 88 },
};

/** The same, for the architectures' suffixes. */
const SUFFIX_VERSIONS: Readonly<Record<string, number>> = { '': 0, a: 80, f: 88 };

const VERSION = /^\.version\s+(\d+)\.(\d)\b/m;

/** The same PTX with the least version that has its target, if that is lower. The JIT checks each instruction against it. */
export function withLeastVersion(ptx: string): string | undefined {
  const [, major, minor] = VERSION.exec(ptx) ?? [];
  const [, architecture, suffix] = /^\.target\s+sm_(\d+)([af]?)\b/m.exec(ptx) ?? [];
  const first = FIRST_VERSIONS[Number(architecture)];
  if (first === undefined) return undefined;
  const least = Math.max(first, SUFFIX_VERSIONS[suffix]);
  return least < Number(major + minor) ? ptx.replace(VERSION, `.version ${(least / 10).toFixed(1)}`) : undefined;
}
