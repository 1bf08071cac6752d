/** By place on the keyboard, so that they are the same under every layout. */
const KEYS: Readonly<Record<string, KeyAction>> = {
  KeyW: 'ahead',
  ArrowUp: 'ahead',
  KeyS: 'back',
  ArrowDown: 'back',
  KeyA: 'left',
  ArrowLeft: 'left',
  KeyD: 'right',
  ArrowRight: 'right',
  Space: 'jump',
  ShiftLeft: 'sprint',
  ShiftRight: 'sprint',
  KeyC: 'walk',
  KeyG: 'glide',
  KeyQ: 'dive',
  KeyE: 'rise',
  KeyF: 'aim',
  KeyZ: 'crouch',
  KeyM: 'climb',
  KeyH: 'draw',
  KeyJ: 'attack',
  KeyK: 'roll',
};

export type KeyAction =
  | 'ahead'
  | 'back'
  | 'left'
  | 'right'
  | 'jump'
  | 'sprint'
  | 'walk'
  | 'glide'
  | 'dive'
  | 'rise'
  | 'aim'
  | 'crouch'
  | 'climb'
  | 'draw'
  | 'attack'
  | 'roll'
  | 'interact'
  /** The key of a game's own input, by its digit. */
  | `Digit${number}`;

export interface Shortcut {
  /** A `KeyboardEvent.code`; or a character, which is matched wherever the layout has it. */
  key: string;
  /** Whether it needs Ctrl, or ⌘. */
  control?: boolean;
  run(event: KeyboardEvent): void;
}

/** Which actions' keys are down, and the shortcuts. */
export class Keyboard {
  /** The key of `interact`, while a take has a use for it. It comes before any other meaning. */
  interact: string | undefined;
  private readonly down = new Map<string, KeyAction>();
  /** A tap that ends between two frames still counts for one. */
  private readonly tapped = new Set<KeyAction>();
  private readonly keys = { ...KEYS };
  private tabbing = false;

  constructor(
    private readonly shortcuts: readonly Shortcut[],
    private readonly onPress: (action: KeyAction) => void,
    digits: number,
  ) {
    for (let digit = 1; digit <= digits; digit++) this.keys[`Digit${digit}`] = `Digit${digit}`;
    // A focused control of the panel stops keys from bubbling, so they are caught on the way down.
    addEventListener('keydown', (event) => this.press(event), true);
    addEventListener('keyup', ({ code }) => this.down.delete(code), true);
    addEventListener('blur', () => this.down.clear());
    addEventListener('pointerdown', () => (this.tabbing = false), true);
  }

  /** Call once a frame. */
  poll(): Set<KeyAction> {
    const actions = new Set([...this.down.values(), ...this.tapped]);
    this.tapped.clear();
    return actions;
  }

  private press(event: KeyboardEvent): void {
    const { code, key } = event;
    this.tabbing ||= code === 'Tab';
    if (event.altKey || this.isForControl(event)) return;
    const control = event.ctrlKey || event.metaKey;
    const action = control ? undefined : code === this.interact ? 'interact' : this.keys[code];
    const shortcut = this.shortcuts.find(
      (one) => (one.key === code || one.key === key.toLowerCase()) && control === Boolean(one.control),
    );
    if (!action && !shortcut) return;
    event.preventDefault();
    if (!action) return void shortcut?.run(event);
    if (action !== 'sprint') (document.activeElement as HTMLElement | null)?.blur();
    this.down.set(code, action);
    this.tapped.add(action);
    if (!event.repeat) this.onPress(action);
  }

  /** A name being typed keeps all keys. A number, a slider, or a control reached with Tab keeps all but letters. */
  private isForControl({ target, code, key }: KeyboardEvent): boolean {
    if (!(target instanceof HTMLElement) || target === document.body) return false;
    if (target.closest('dialog, textarea, input[type=search], input[name]')) return true;
    if (code.startsWith('Key') || key === '?') return false;
    if (target instanceof HTMLInputElement && target.type !== 'checkbox')
      return this.tabbing || code !== 'Space';
    const steers = /^(Arrow|Space|Enter|Delete)/.test(code);
    const takesArrows =
      target.role === 'slider' || (target instanceof HTMLCanvasElement && target.id !== 'view');
    return steers && (this.tabbing || (takesArrows && code !== 'Space'));
  }
}
