// Writes files so that a kill or a full disk leaves the earlier one whole. Importing this loads none of the compiler.
import { messageOf, WeftError } from '@weft/module-format';

export { removeAfter } from './temporary-folders.ts';

/** Node writes less than 2 GiB at a time. */
const LARGEST_WRITE = 1 << 30;

/** Linux gives up after as many. */
const MOST_LINKS = 40;

/** In bytes. Past this, a draft's name might not fit in the 255 that file systems allow. */
const LONGEST_STEM = 200;

/** `/dev/stdout` leads to one of these. */
const DESCRIPTOR_PATH = /^\/(?:dev|proc\/(self|\d+))\/fd\/(\d+)$/;

function node() {
  return { fs: process.getBuiltinModule('fs'), path: process.getBuiltinModule('path') };
}

/** `cannot write model.weft: no space left on device`, for an error from the system. */
export function fileError(verb: string, path: string, cause: unknown): WeftError {
  const errno = cause instanceof Error && 'errno' in cause ? Number(cause.errno) : 0;
  const reason = process.getBuiltinModule('util').getSystemErrorMap().get(errno)?.[1] ?? messageOf(cause);
  return new WeftError(`cannot ${verb} ${path}: ${reason}`, { cause });
}

/** Whether two paths lead to one existing file. */
export function isSameFile(first: string, second: string): boolean {
  const { fs } = node();
  const [a, b] = [first, second].map((path) => (fs.existsSync(path) ? fs.statSync(path, { bigint: true }) : undefined));
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

/**
 * Writes a draft beside the file, called `NAME.12ab34cd.tmp`, and renames it. A link stays a link, and a file keeps its
 * permissions; `mode` is for a new one. A device, a pipe or an open descriptor is written to rather than replaced.
 */
export function replaceFile(path: string, parts: Iterable<Uint8Array>, mode = 0o666): void {
  const { fs } = node();
  writing(path, () => {
    const earlier = fs.statSync(path, { throwIfNoEntry: false });
    if (earlier && !earlier.isFile()) return withFile(path, 'w', mode, (file) => writeParts(file, parts));
    const target = followLinks(path);
    if (typeof target === 'number') return writeParts(target, parts);

    const draft = draftOf(target);
    try {
      withFile(draft, 'wx', earlier?.mode ?? mode, (file) => {
        if (earlier) inherit(file, earlier);
        writeParts(file, parts);
        // Otherwise a crash of the system could lose both files. A new file has nothing to lose, and so need not wait.
        if (earlier) fs.fsyncSync(file);
      });
      fs.renameSync(draft, target);
    } finally {
      if (fs.existsSync(draft)) fs.rmSync(draft);
    }
  });
}

/** A failure takes back what was added. A kill may leave a part of it, after all that was there. */
export function appendToFile(path: string, parts: Iterable<Uint8Array>): void {
  const { fs } = node();
  writing(path, () =>
    withFile(path, 'a', 0o666, (file) => {
      const earlier = fs.fstatSync(file);
      try {
        writeParts(file, parts);
      } catch (error) {
        if (earlier.isFile()) fs.truncateSync(path, earlier.size);
        throw error;
      }
    }),
  );
}

/** Whatever makes the parts may throw too, and that is not the file's fault. */
function writing(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw error instanceof Error && 'code' in error ? fileError('write', path, error) : error;
  }
}

function withFile(path: string, flags: string, mode: number, use: (file: number) => void): void {
  const { fs } = node();
  const file = fs.openSync(path, flags, mode);
  try {
    use(file);
  } finally {
    fs.closeSync(file);
  }
}

function writeParts(file: number, parts: Iterable<Uint8Array>): void {
  const { fs } = node();
  for (const part of parts) {
    for (let at = 0; at < part.length; at += LARGEST_WRITE)
      fs.writeFileSync(file, part.subarray(at, at + LARGEST_WRITE));
  }
}

/** Where a path leads, even if nothing is there yet, or the descriptor of this process that it stands for. */
function followLinks(start: string): string | number {
  const { fs, path } = node();
  let current = start;
  for (let count = 0; count < MOST_LINKS; count++) {
    const folder = fs.realpathSync.native(path.dirname(current));
    const [, owner = 'self', descriptor] = DESCRIPTOR_PATH.exec(path.join(folder, path.basename(current))) ?? [];
    if (descriptor && [`${process.pid}`, 'self'].includes(owner)) return Number(descriptor);
    if (!fs.lstatSync(current, { throwIfNoEntry: false })?.isSymbolicLink()) break;
    const link = fs.readlinkSync(current);
    // Joining would cancel a `..` against a name that may itself be a link.
    current = path.isAbsolute(link) ? link : folder + path.sep + link;
  }
  return current;
}

function draftOf(target: string): string {
  const { path } = node();
  const name = path.basename(target);
  const stem = Buffer.byteLength(name) > LONGEST_STEM ? 'weft' : name;
  return `${path.dirname(target)}${path.sep}${stem}.${crypto.randomUUID().slice(0, 8)}.tmp`;
}

function inherit(file: number, { mode, uid, gid }: { mode: number; uid: number; gid: number }): void {
  const { fs } = node();
  // The umask has applied to the draft. Only root may give a file away, and some file systems have neither notion.
  for (const change of [() => fs.fchownSync(file, uid, gid), () => fs.fchmodSync(file, mode)]) {
    try {
      change();
    } catch {
      // The draft is then this user's, with no more permissions than the file had.
    }
  }
}
