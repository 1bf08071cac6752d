import type { Probe } from '../analysis/trace.js';
import type { Extension, Host } from './extension.js';
import { attempt } from './messages.js';
import { loadOutfit } from './outfit.js';
import type { Session } from './session.js';
import type { Outfit } from './side.js';

const FOUND = import.meta.glob<(host: Host) => Extension>('./extensions/*/index.ts', {
  eager: true,
  import: 'default',
});

/** Keeps track of which extensions the work in hand needs, and hands the session their probes and avatars. */
export class Extensions {
  readonly all: readonly Extension[];
  relevant: readonly Extension[] = [];
  /** Settles once the cast has its avatars. */
  dressed: Promise<void> = Promise.resolve();
  private readonly outfits = new Map<Extension, Promise<Outfit>>();

  constructor(
    private readonly session: Session,
    private readonly host: Host,
    private readonly ownProbes: readonly Probe[],
  ) {
    this.all = Object.values(FOUND).map((create) => create(host));
    session.probes = ownProbes;
    session.listeners.add(() => this.review());
  }

  /** The folders of settings that nothing in this take reads. */
  get idleSettings(): string[] {
    return this.all
      .flatMap(({ settings }) => settings ?? [])
      .filter(
        (name) =>
          !(name in this.session.take) && !this.relevant.some(({ settings }) => settings?.includes(name)),
      );
  }

  private review(): void {
    const { session } = this;
    const { take, work } = session;
    const tunings = work.b ? [work.a, work.b] : [work.a];
    const relevant = this.all.filter((one) => tunings.some(({ settings }) => one.isRelevant(take, settings)));
    if (relevant.length === this.relevant.length && relevant.every((one, i) => one === this.relevant[i]))
      return;
    this.relevant = relevant;
    session.probes = [
      ...this.ownProbes,
      ...relevant.flatMap(({ series = [], lanes = [] }) => [...series, ...lanes]),
    ];
    for (const side of session.sides) side.rerun();
    const tailor = relevant.find(({ castAvatar }) => castAvatar);
    if (tailor) this.dressed = attempt(() => this.dress(tailor));
  }

  private async dress(tailor: Extension): Promise<void> {
    const loading =
      this.outfits.get(tailor) ?? loadOutfit((tailor as Required<Extension>).castAvatar.bind(tailor));
    this.outfits.set(tailor, loading);
    const outfit = await loading;
    if (outfit === this.session.castOutfit) return;
    this.session.castOutfit = outfit;
    for (const side of this.session.sides) side.redress();
    this.host.redraw();
  }
}
