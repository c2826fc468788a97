/**
 * The name for a backup of a file or of a store's entry: `home-backup-1.txt` for `home.txt`, or the first higher number
 * for which `isTaken` is false. `name` may be a path, whose folders are kept.
 */
export function backupName(name: string, isTaken: (candidate: string) => boolean): string {
  // The dot that begins a name such as `.profile` does not begin an extension.
  const extension = /(?<=[^/\\])\.[^./\\]*$/.exec(name)?.[0] ?? '';
  const stem = name.slice(0, name.length - extension.length);
  for (let number = 1; ; number++) {
    const candidate = `${stem}-backup-${number}${extension}`;
    if (!isTaken(candidate)) return candidate;
  }
}
