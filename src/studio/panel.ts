import GUI from 'lil-gui';
import type { Overlays } from '../debug/overlays.js';
import { addSettings, wordsOf } from '../debug/settings-panel.js';
import { DEMONSTRATIONS } from './demonstrations.js';
import { savePreset } from './files.js';
import { element } from './hud.js';
import type { Session } from './session.js';

export interface Clock {
  paused: boolean;
  /** Seconds of play in a real one. */
  speed: number;
}

export function createPanel(session: Session, overlays: Overlays, clock: Clock): GUI {
  const gui = new GUI({ title: 'Studio', width: 290 });
  const button = (parent: GUI, name: string, action: () => void): void => {
    parent
      .add({ action }, 'action')
      .name(name)
      .onChange(() => refresh(gui));
  };

  const play = gui.addFolder('Play');
  for (const [name, take] of Object.entries(DEMONSTRATIONS))
    button(play, `▶ ${name}`, () => session.play(name, take));
  play.add(clock, 'speed', 0.05, 1, 0.05).name('Speed (×)');
  play.add(clock, 'paused').name('Paused');

  addSettings(gui, session);

  const shown = gui.addFolder('Overlays').close();
  for (const name of Object.keys(overlays.show) as (keyof Overlays['show'])[])
    shown.add(overlays.show, name).name(wordsOf(name));

  button(gui, 'Open an avatar, preset or take…', () => element('file').click());
  button(gui, 'Save preset', () => savePreset(session));
  button(gui, 'Reset all settings', () => session.adopt({}));
  return gui;
}

/** Shows values that something other than the panel has changed. */
export function refresh(gui: GUI): void {
  for (const control of gui.controllersRecursive()) control.updateDisplay();
}
