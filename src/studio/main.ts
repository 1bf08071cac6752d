import { loadBlendSet } from '../character/load.js';
import { loadAvatar } from '../rig/avatar.js';
import { messageOf } from '../settings/input-error.js';
import { keepSaving, restoreWork } from './files/saved-work.js';
import { watchFolder } from './files/watch.js';
import { followLink } from './link.js';
import { attempt, tell } from './messages.js';
import { loadOutfit } from './outfit.js';
import { SCENARIOS } from './scenarios.js';
import { Session } from './session.js';
import { Studio } from './studio.js';

try {
  const [outfit, clips] = await Promise.all([loadOutfit(loadAvatar), loadBlendSet()]);
  const studio = new Studio(new Session(outfit, clips, SCENARIOS[0]));
  await studio.library.inTurn(() => restoreWork(studio));
  keepSaving(studio);
  await attempt(() => followLink(studio));
  addEventListener('hashchange', () => attempt(() => followLink(studio)));
  await studio.extensions.dressed;
  studio.run();
  void watchFolder(studio);
  // For the browser's console, and for tests that step it faster than software rendering draws.
  Object.assign(window, { studio });
} catch (error) {
  tell(`The studio can't start: ${messageOf(error)}`, true);
}
