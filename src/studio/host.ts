import { download } from './dom.js';
import type { Host } from './extension.js';
import type { Workspace } from './files/library.js';
import { attempt, tell } from './messages.js';

/** The studio, as its extensions see it. */
export function hostOf(studio: Workspace): Host {
  const { session } = studio;
  return {
    get take() {
      return session.take;
    },
    get settings() {
      return session.settings;
    },
    get clips() {
      return session.work.a.clips;
    },
    get playback() {
      return session.a.shown;
    },
    get time() {
      return session.time;
    },
    configure: (preset) => session.configure(preset),
    compare: (comparison) =>
      comparison ? session.pin(comparison.name, comparison.preset) : session.change({ b: null }),
    open: (scenario, options) => studio.open(scenario, options),
    amend: (changes) => session.amend(changes),
    addEvent: (entry) => session.addEvent(entry),
    frame(framing) {
      studio.camera.frame(framing, session.a.shown.subject.signals.facing);
      studio.touch();
    },
    showAvatars(shown) {
      studio.set.avatars = shown;
      studio.touch();
    },
    async openDatabase(name, bytes) {
      const entry = { name, bytes, kinds: ['database'] } as const;
      const news = await studio.library.use(entry, 'database');
      await studio.library.add(entry);
      return news;
    },
    unnameDatabase: () => void attempt(() => studio.library.inTurn(() => studio.library.unnameDatabase())),
    redraw: () => studio.touch(),
    tell,
    download,
  };
}
