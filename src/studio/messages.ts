import { messageOf } from '../settings/input-error.js';
import { element } from './dom.js';

let hiding = 0;

/** A fault stays until it is clicked or replaced; other news goes by itself. */
export function tell(text: string, fault = false): void {
  const message = element('message');
  message.textContent = text;
  message.hidden = false;
  message.classList.toggle('fault', fault);
  message.onclick = hush;
  clearTimeout(hiding);
  if (!fault) hiding = window.setTimeout(hush, 3000 + 30 * text.length);
}

export function hush(): void {
  element('message').hidden = true;
}

/** Does something that the user asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    tell(messageOf(error), true);
  }
}
