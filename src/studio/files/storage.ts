import { createStore, del, entries, set } from 'idb-keyval';
import { messageOf } from '../../settings/input-error.js';
import { tell } from '../messages.js';

/** The browser's own storage. When it fails, the user is told once, and the work carries on in memory. */
export class Storage {
  /** The keys whose last write failed. */
  readonly unsaved = new Set<string>();
  /** A studio in another folder of the same host has its own. */
  private readonly store = createStore(`forestep ${location.pathname.replace(/index\.html$/, '')}`, 'studio');

  async read(): Promise<Map<string, unknown>> {
    try {
      return new Map(await entries<string>(this.store));
    } catch (error) {
      tell(
        `The browser's storage can't be read (${messageOf(error)}), so work won't survive a reload. Save it with Export.`,
        true,
      );
      return new Map();
    }
  }

  /** Undefined takes the key away. */
  async write(key: string, value: unknown): Promise<void> {
    try {
      await (value === undefined ? del(key, this.store) : set(key, value, this.store));
      this.unsaved.delete(key);
    } catch (error) {
      const cause =
        (error as Error)?.name === 'QuotaExceededError' ? 'is full' : `failed (${messageOf(error)})`;
      if (this.unsaved.size === 0)
        tell(
          `The browser's storage ${cause}. Your work is still here, but won't survive a reload: save it with Export, or remove some files under Files.`,
          true,
        );
      this.unsaved.add(key);
    }
  }
}
