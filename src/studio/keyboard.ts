/** By place on the keyboard, so that they are the same under every layout. */
const KEYS = {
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
  KeyR: 'restart',
  KeyP: 'pause',
} as const;

export type Action = (typeof KEYS)[keyof typeof KEYS];

/** Which actions' keys are down. */
export class Keyboard {
  private readonly down = new Set<string>();
  /** A tap that ends between two frames still counts for one. */
  private readonly tapped = new Set<string>();

  constructor(onPress: (action: Action) => void) {
    // A focused control of the panel stops keys from bubbling, so they are caught on the way down.
    addEventListener(
      'keydown',
      (event) => {
        const action = KEYS[event.code as keyof typeof KEYS];
        if (!action || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
        event.preventDefault();
        if (action !== 'sprint') (document.activeElement as HTMLElement | null)?.blur();
        this.down.add(event.code);
        this.tapped.add(event.code);
        if (!event.repeat) onPress(action);
      },
      true,
    );
    addEventListener('keyup', ({ code }) => this.down.delete(code), true);
    addEventListener('blur', () => this.down.clear());
    addEventListener('keydown', ({ code }) => (tabbing ||= code === 'Tab'), true);
    addEventListener('pointerdown', () => (tabbing = false), true);
  }

  /** Call once a frame. */
  poll(): Set<Action> {
    const actions = new Set([...this.down, ...this.tapped].map((code) => KEYS[code as keyof typeof KEYS]));
    this.tapped.clear();
    return actions;
  }
}

let tabbing = false;

/** A number being typed keeps its keys, and so does a control that was reached with Tab. Letters always play. */
function isForControl({ target, code }: KeyboardEvent): boolean {
  if (code.startsWith('Key') || !(target instanceof HTMLElement) || target === document.body) return false;
  return tabbing || (target instanceof HTMLInputElement && target.type !== 'checkbox' && code !== 'Space');
}
