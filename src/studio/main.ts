import { loadBlendSet } from '../character/load.js';
import { loadAvatar } from '../formats/load-avatar.js';
import { messageOf } from '../settings/input-error.js';
import { loadAvatarSet } from './avatar-set.js';
import { keepSaving, restoreWork } from './files/saved-work.js';
import { watchFolder } from './files/watch.js';
import { loadGameMoves } from './game-moves.js';
import { followLink } from './link.js';
import { attempt, tell } from './messages.js';
import { SCENARIOS } from './scenarios.js';
import { Session } from './session.js';
import { Studio } from './studio.js';

try {
  const [avatars, clips, game] = await Promise.all([
    loadAvatarSet(loadAvatar),
    loadBlendSet(),
    loadGameMoves(),
  ]);
  const studio = new Studio(new Session(avatars, clips, SCENARIOS[0], game));
  await studio.library.inTurn(() => restoreWork(studio));
  keepSaving(studio);
  await attempt(() => followLink(studio));
  addEventListener('hashchange', () => attempt(() => followLink(studio)));
  await studio.extensions.avatarsLoaded;
  studio.run();
  void watchFolder(studio);
  // For the browser's console, and for tests that step it faster than software rendering draws.
  Object.assign(window, { studio });
} catch (error) {
  tell(`The studio can't start: ${messageOf(error)}`, true);
}
