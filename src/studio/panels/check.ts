import type { Episode, PlaytestGlitch } from '../../analysis/playtest/playtest.js';
import { episodesOf, reportOf } from '../../analysis/playtest/playtest.js';
import { withMoveClips } from '../../animation/blend-set/move-clips.js';
import { button, field, make, note, numberBox, numberIn, row, setText } from '../dom.js';
import { attempt } from '../messages.js';
import type { Piece, Session } from '../session.js';
import type { Panel } from '../tabs.js';
import { page } from '../tabs.js';
import type { Timeline } from '../timeline/timeline.js';

/** Plays the present level at random, and lists each glitch. A click on one opens its take. */
export class CheckPanel implements Panel {
  readonly title = 'Check';
  readonly help = 'Play this level at random, and list each glitch';
  readonly element: HTMLElement;
  private readonly minutes = numberBox(1, 0.1, 60, 0.5);
  private readonly seed = numberBox(1, 0, 1e9, 1);
  private readonly progress = make('progress', { max: 1, ariaLabel: 'Progress of the check' });
  private readonly running = row(
    this.progress,
    button('Cancel', 'Stops the check, and keeps what it has found', () => this.stop()),
  );
  private readonly verdict = make('p', { id: 'check-verdict', role: 'status' });
  private readonly list = make('div', { id: 'glitches', className: 'choices listed' });
  /** Where the check that found each take began. Run again from a glitch, it begins there too. */
  private readonly origins = new WeakMap<object, readonly number[]>();
  private run: Generator<Episode> | null = null;

  constructor(
    private readonly session: Session,
    private readonly timeline: Timeline,
  ) {
    this.running.hidden = true;
    this.element = page(
      note("A made-up player runs about this level with your avatar, clips and A's settings."),
      field('Minutes', 'How long it plays', this.minutes),
      field('Seed', 'The same one gives the same play', this.seed),
      row(button('Run the check', 'Lists each glitch', () => attempt(() => this.check()), 'primary')),
      this.running,
      this.verdict,
      this.list,
    );
  }

  private async check(): Promise<void> {
    const { take, settings, work, avatarSet, game } = this.session;
    const minutes = numberIn(this.minutes);
    const run = episodesOf({
      avatar: avatarSet.background,
      clips: withMoveClips(work.a.clips, game.clips),
      level: work.piece.scenery?.object ?? take.level ?? 'flat',
      position: (take.start && this.origins.get(take.start)) ?? take.start?.position,
      preset: settings,
      minutes,
      seed: Math.round(numberIn(this.seed)),
      ...game.own,
    });
    const episodes: Episode[] = [];
    this.stop();
    this.run = run;
    this.running.hidden = false;
    this.list.replaceChildren();
    setText(this.verdict, '');
    try {
      for (const episode of run) {
        episodes.push(episode);
        const report = reportOf(episodes);
        this.progress.value = report.minutes / minutes;
        for (const glitch of episode.glitches) {
          if (glitch.take.start) this.origins.set(glitch.take.start, report.start);
          this.list.append(this.entryFor(glitch, work.piece));
        }
        setText(
          this.verdict,
          `Glitches from ${work.piece.name}: ${report.glitches.length} in ${Number(report.minutes.toFixed(2))} min, ${report.perMinute.toFixed(1)} a minute.`,
        );
        await new Promise((resolve) => setTimeout(resolve));
        if (this.session.avatarSet !== avatarSet) break;
      }
    } finally {
      if (this.run === run) this.stop();
    }
  }

  private entryFor({ kind, time, description, take }: PlaytestGlitch, { scenery }: Piece): HTMLElement {
    return button(`${kind}: ${description}`, 'Opens a take that shows it', () => {
      this.session.open({
        name: `Glitch: ${kind}`,
        watch: `At ${time.toFixed(2)} s, ${description}.`,
        take,
        scenery,
      });
      this.timeline.scrub(time);
    });
  }

  private stop(): void {
    this.run?.return(undefined);
    this.run = null;
    this.running.hidden = true;
  }
}
