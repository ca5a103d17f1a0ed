// Where koffi comes from. The drivers and the cuda target both need it, and this is the only layer below both.

/** What to tell someone for whom none of the packages loads. */
export const INSTALL_KOFFI = 'run `npm install koffi@3.3.4`';

/**
 * The names to try, in order. koffi's install script may start a C++ build, so Weft depends only on its prebuilt addons, which have no
 * script and export the same functions. Where none fits, the application installs koffi itself.
 */
export function koffiPackages(host: { readonly platform: string; readonly arch: string }): [string, string] {
  return [`@koromix/koffi-${host.platform}-${host.arch}`, 'koffi'];
}
