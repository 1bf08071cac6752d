import { Changes } from './changes.js';
import { element, make, setText } from './dom.js';
import type { Scenario } from './extension.js';
import type { Extensions } from './extensions.js';
import { attempt } from './messages.js';
import { SCENARIOS } from './scenarios.js';
import type { Session } from './session.js';

/** Every scenario and kept take in one menu, with the line on what to watch beside it. */
export class ScenarioMenu {
  /** The takes that the user has named. */
  kept: readonly Scenario[] = [];
  private readonly menu = element<HTMLSelectElement>('scenario');
  private readonly shown = new Changes();

  constructor(
    private readonly session: Session,
    private readonly extensions: Extensions,
    play: (scenario: Scenario) => void,
  ) {
    this.menu.onchange = (): void => {
      const chosen = this.find(this.menu.value);
      if (chosen) void attempt(() => play(chosen));
    };
  }

  find(name: string | null): Scenario | undefined {
    return this.groups()
      .flatMap(([, scenarios]) => scenarios)
      .find((scenario) => scenario.name === name);
  }

  update(): void {
    const { piece } = this.session.work;
    const needs = [piece.name, piece.edited, piece.watch, this.kept];
    if (!this.shown.note(needs)) return;
    const listed = !piece.edited && this.find(piece.name) !== undefined;
    const own = Object.assign(new Option(piece.name + (piece.edited ? ' (edited)' : ''), ''), {
      hidden: true,
    });
    const groups = this.groups().filter(([, scenarios]) => scenarios.length > 0);
    this.menu.replaceChildren(
      own,
      ...groups.map(([label, scenarios]) =>
        make(
          'optgroup',
          { label },
          ...scenarios.map(({ name, watch }) => Object.assign(new Option(name, name), { title: watch })),
        ),
      ),
    );
    this.menu.value = listed ? piece.name : '';
    setText(element('watch'), piece.watch);
    element('watch').title = piece.watch;
  }

  private groups(): [string, readonly Scenario[]][] {
    const extra = this.extensions.all.map(({ title, scenarios = [] }): [string, readonly Scenario[]] => [
      title,
      scenarios,
    ]);
    return [['Character', SCENARIOS], ...extra, ['Yours', this.kept]];
  }
}
