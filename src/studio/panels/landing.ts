import { MathUtils } from 'three';
import { TRACE_RATE } from '../../analysis/trace.js';
import type { Settings } from '../../character/settings.js';
import { COLORS } from '../../debug/overlays.js';
import { SettingsPanel } from '../../debug/settings-panel.js';
import { TAKE_FORMAT } from '../../take/take.js';
import { button, field, heading, make, note, numberBox, numberIn, row, setText } from '../dom.js';
import type { Scenario } from '../extension.js';
import { OnionSkins } from '../onion-skins.js';
import { PALETTE } from '../palette.js';
import type { Studio } from '../studio.js';
import { type Panel, page } from '../tabs.js';

/** Seconds from the touchdown at which there are skins. They crowd where the legs reach. */
const BEFORE = [0.1, 0.2, 0.32, 0.46, 0.62, 0.8, 1, 1.25, 1.5, 1.8];
const AFTER = [0.16, 0.4];

/** A take that runs off a tower, or with no speed is let go in the air. */
function dropFrom(height: number, speed: number, { movement }: Settings): Scenario {
  const { runSpeed, sprintSpeed, acceleration, gravity } = movement;
  const sprint = speed > runSpeed;
  const pace = Math.min(speed, Math.max(runSpeed, sprintSpeed));
  const runUp = pace > 0 ? (pace * pace) / (2 * acceleration) + 0.7 * pace : 0;
  const fall = Math.sqrt((2 * height) / gravity);
  // The capsule leaves the edge a radius late.
  const lands = fall + (pace > 0 ? pace / acceleration + 0.7 + movement.radius / pace : 0);
  const tower = { center: [0, height / 2, -(runUp + 1) / 2], size: [2, height, runUp + 1], color: '#aab4c0' };
  const duration = Number((lands + 2).toFixed(2));
  const seen = Math.min(height, 6);
  const across = pace * (fall - Math.sqrt((2 * (height - seen)) / gravity));
  return {
    name: `Drop from ${height} m at ${pace} m/s`,
    watch: 'The skins show the legs reaching, the touchdown in green, and the landing after it.',
    plot: 'Time to land',
    take: {
      format: TAKE_FORMAT,
      version: 1,
      duration,
      level: { boxes: [{ center: [0, -0.5, 0], size: [400, 1, 1000] }, ...(pace > 0 ? [tower] : [])] },
      start: { position: [0, height, -runUp] },
      input: [
        { t: 0, move: [0, pace / (sprint ? sprintSpeed : runSpeed)], sprint },
        { t: Number((lands + 0.7).toFixed(2)), move: [0, 0] },
      ],
    },
    framing: {
      yaw: 90,
      tilt: 4,
      distance: Math.max(1.35 * (seen + 2.4), 0.8 * (across + 3)),
      // Once the player has taken over, the camera follows again.
      focus: ({ take }, target) =>
        take.duration === duration && target.set(0, seen / 2 - 0.1, pace * fall - across / 2 + 0.2 * pace),
    },
  };
}

/** Drops the character at a click, and draws onion skins along the flight that is nearest the playhead. */
export class LandingPanel implements Panel {
  readonly title = 'Land';
  readonly help = 'Drop the character from any height, with onion skins';
  readonly element: HTMLElement;
  private readonly skins = new OnionSkins();
  private readonly showSkins = make('input', { type: 'checkbox', checked: true });
  private readonly facts = note();
  private readonly settings: SettingsPanel;
  private drawn: unknown[] = [];

  constructor(private readonly studio: Studio) {
    const [height, speed] = [numberBox(4, 0.1, 100, 0.1), numberBox(4, 0, 60, 0.5)];
    const drop = (): void =>
      studio.open(dropFrom(numberIn(height), numberIn(speed), studio.session.settings), {
        paused: studio.held,
      });
    const quick = (metres: number): HTMLElement =>
      button(`${metres} m`, `Drops from ${metres} m`, () => {
        height.value = `${metres}`;
        drop();
      });
    const container = make('div');
    this.settings = new SettingsPanel(studio.session, {
      container,
      only: ['animation.landing', 'animation.anticipation', 'movement.gravity'],
    });
    this.element = page(
      field('Height (m)', 'How far it falls', height),
      field(
        'Speed (m/s)',
        'How fast it runs off the edge, up to its sprint. At 0 it is let go in the air',
        speed,
      ),
      row(button('Drop', 'Plays this drop', drop, 'primary'), ...[1, 3, 8, 20].map(quick)),
      make(
        'label',
        { className: 'row', title: 'Poses along the flight that is nearest the playhead, in any take' },
        this.showSkins,
        'Onion skins',
      ),
      this.facts,
      heading('The landing'),
      container,
    );
    studio.set.a.add(this.skins);
  }

  update(): void {
    const { session } = this.studio;
    const { a } = session;
    this.settings.refresh();
    const flight = this.showSkins.checked && !session.live ? this.nearestFlight() : null;
    const needs = [a.tuning, session.take, session.outfit, flight?.join()];
    if (needs.every((need, i) => need === this.drawn[i])) return;
    // The old skins stay until the scout has been through the new flight.
    if (
      flight &&
      a.scouted < Math.min(flight[1], session.take.duration - 0.1) &&
      session.outfit === this.drawn[2]
    )
      return;
    this.leave();
    if (!flight || a.scouted < flight[0]) return;
    this.drawn = needs;
    const [from, lands] = flight;
    const times = [
      ...BEFORE.map((gap) => lands - gap)
        .filter((time) => time >= from)
        .reverse(),
      lands,
      ...AFTER.map((gap) => lands + gap),
    ];
    const playback = a.rehearse(times[0]);
    for (const time of times.filter((time) => time <= session.take.duration)) {
      playback.playTo(time);
      this.skins.keep(
        playback.object,
        time === lands ? COLORS.landing : time < lands ? '#ffffff' : PALETTE.a,
      );
    }
    const last = (name: string): number => a.trace.column(name)[Math.round(lands * TRACE_RATE) - 1];
    setText(
      this.facts,
      `In the air for ${(lands - from).toFixed(2)} s; down at ${Math.abs(last('Vertical speed')).toFixed(1)} m/s.`,
    );
  }

  leave(): void {
    this.skins.wipe();
    this.drawn = [];
    setText(this.facts, '');
  }

  /** Its take-off and its touchdown, in seconds. */
  private nearestFlight(): [from: number, to: number] | null {
    const { a, time } = this.studio.session;
    const mode = a.trace.column('mode');
    const flies = (row: number): boolean => mode[row] === 1 || mode[row] === 2;
    const gap = ([from, to]: number[]): number => Math.abs(MathUtils.clamp(time, from, to) - time);
    let nearest: [number, number] | null = null;
    for (let row = 1, from = 0; row < mode.length; row++) {
      if (flies(row) && !flies(row - 1)) from = row;
      if (flies(row) || !flies(row - 1)) continue;
      const flight: [number, number] = [from / TRACE_RATE, row / TRACE_RATE];
      if (!nearest || gap(flight) < gap(nearest)) nearest = flight;
    }
    return nearest;
  }
}
