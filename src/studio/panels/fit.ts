import { type FitCandidate, type FitOptions, presetFor } from '../../analysis/fit.js';
import type { Track } from '../../analysis/track.js';
import { button, element, field, heading, make, note, numberBox, numberIn, row, setText } from '../dom.js';
import type { FitNews } from '../fit-worker.js';
import { tell } from '../messages.js';
import type { Session } from '../session.js';
import { type Panel, page } from '../tabs.js';
import { TradePicture } from './trade.js';

/** Searches the lean's weights in a worker, and lets the animator pick from the trade. */
export class FitPanel implements Panel {
  readonly title = 'Fit';
  readonly help = 'Search the history weights, for goals or to follow motion capture';
  readonly element: HTMLElement;
  private readonly delay = numberBox(0.15, 0.01, 2, 0.01);
  private readonly swing = numberBox(5, 0.1, 90, 0.5);
  private readonly toBodies = button(
    'Fit to recordings',
    'Finds the weights whose lean is nearest to that of the recorded bodies',
    () => this.fitBodies(),
  );
  private readonly recordings = note();
  private readonly progress = make('progress', { max: 1, ariaLabel: 'Progress of the fit' });
  private readonly running = row(
    this.progress,
    button('Cancel', 'Stops the search', () => this.stop()),
  );
  private readonly trade = new TradePicture((candidate) => this.session.configure(presetFor(candidate)));
  private readonly verdict = make('p', { id: 'verdict', role: 'status' });
  private readonly chosen = note();
  private readonly useBest = button(
    'Use the best',
    'Gives A these weights',
    () => this.trade.fit && this.session.configure(presetFor(this.trade.fit.best)),
    'primary',
  );
  private worker: Worker | null = null;

  constructor(
    private readonly session: Session,
    private readonly tracks: () => Track[],
  ) {
    this.running.hidden = true;
    const fitGoals = (): void =>
      this.start({ goals: { delay: numberIn(this.delay), swing: numberIn(this.swing) } });
    this.element = page(
      heading('Goals'),
      field('Answer within (s)', 'From the start of a standard turn to half its lean', this.delay),
      field('Swing under (°)', 'The most that flicks, or a trembling stick, may swing the lean', this.swing),
      row(button('Fit to goals', "Searches the lean's window and bias", fitGoals), this.toBodies),
      this.recordings,
      this.running,
      this.trade.canvas,
      this.verdict,
      row(this.useBest),
      this.chosen,
    );
  }

  update(): void {
    const { trade } = this;
    const { lean, flicks } = this.session.settings.history;
    const count = this.bodies().length;
    setText(
      this.recordings,
      count > 0
        ? `${count} BVH ${count > 1 ? 'recordings' : 'recording'} to follow.`
        : 'Drop BVH files to follow real bodies instead.',
    );
    trade.chosen = trade.fit?.candidates.find(
      ({ window, bias, flickWindow }) =>
        window === lean.window && bias === lean.bias && flickWindow === flicks.window,
    );
    trade.draw();
    this.useBest.hidden = !trade.fit;
    setText(this.chosen, trade.chosen ? `A has ${wordsFor(trade.chosen)} Click any dot to try it.` : '');
  }

  private bodies(): Required<Track>[] {
    return this.tracks().filter((track): track is Required<Track> => track.body !== undefined);
  }

  private fitBodies(): void {
    const examples = this.bodies().map(({ points, body }) => ({ points, leans: body.leans }));
    if (examples.length > 0) this.start({ examples });
    else element('file').click();
  }

  private start(options: FitOptions): void {
    this.stop();
    this.progress.value = 0;
    this.running.hidden = false;
    const worker = new Worker(new URL('../fit-worker.ts', import.meta.url), { type: 'module' });
    this.worker = worker;
    worker.onerror = (): void => {
      this.stop();
      tell("The fit couldn't start. Is the studio's server still running?", true);
    };
    worker.onmessage = ({ data }: MessageEvent<FitNews>): void => {
      if ('progress' in data) {
        this.progress.value = data.progress;
        return;
      }
      this.stop();
      if ('fault' in data) {
        tell(`Fit: ${data.fault}`, true);
        return;
      }
      Object.assign(this.trade, { fit: data.fit, goals: options.goals ?? {} });
      setText(
        this.verdict,
        `${data.fit.meetsGoals ? 'Best:' : 'Nothing meets both goals. Nearest:'} ${wordsFor(data.fit.best)}`,
      );
      this.update();
    };
    worker.postMessage({ ...options, preset: this.session.settings });
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = null;
    this.running.hidden = true;
  }
}

function wordsFor({ window, bias, delay, swing, error }: FitCandidate): string {
  const answer = delay === null ? 'never answers' : `answers in ${delay.toFixed(3)} s`;
  const miss = error === null ? '' : `, and is ${error.toFixed(2)}° from the real lean`;
  return `window ${window} s, bias ${bias}. It ${answer}, swings ±${swing.toFixed(1)}°${miss}.`;
}
