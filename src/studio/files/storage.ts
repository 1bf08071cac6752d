import { createStore, del, entries, set } from 'idb-keyval';
import { messageOf } from '../../settings/input-error.js';
import { element, setText } from '../dom.js';

/** The browser's own storage. While it is failing, a notice says so, and the work carries on in memory. */
export class Storage {
  /** The keys whose last write failed. */
  readonly unsaved = new Set<string>();
  /** A studio in another folder of the same host has its own. */
  private readonly store = createStore(`forestep ${location.pathname.replace(/index\.html$/, '')}`, 'studio');

  async read(): Promise<Map<string, unknown>> {
    try {
      return new Map(await entries<string>(this.store));
    } catch (error) {
      warn(error);
      return new Map();
    }
  }

  /** Undefined takes the key away. */
  async write(key: string, value: unknown): Promise<void> {
    try {
      await (value === undefined ? del(key, this.store) : set(key, value, this.store));
      this.unsaved.delete(key);
      if (this.unsaved.size === 0) element('unsaved').hidden = true;
    } catch (error) {
      this.unsaved.add(key);
      warn(error);
    }
  }
}

function warn(error: unknown): void {
  const full = (error as Error | null)?.name === 'QuotaExceededError';
  const cause = full ? 'is full' : `can't be used (${messageOf(error)})`;
  const remedy = `save it with Export${full ? ', or remove some files under Files' : ''}`;
  setText(
    element('unsaved'),
    `The browser's storage ${cause}. Your work is still here, but won't survive a reload: ${remedy}.`,
  );
  element('unsaved').hidden = false;
}
