import { realpathSync } from 'node:fs';

/** Whether two paths lead to one existing file, through any links. */
export function isSameFile(a: string | URL, b: string | URL): boolean {
  try {
    return realpathSync.native(a) === realpathSync.native(b);
  } catch {
    return false;
  }
}
