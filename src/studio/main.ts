import { loadBlendSet } from '../character/load.js';
import { loadAvatar } from '../rig/avatar.js';
import { messageOf } from '../settings/input-error.js';
import { DEMONSTRATIONS } from './demonstrations.js';
import { tell } from './hud.js';
import { Session } from './session.js';
import { Studio } from './studio.js';

try {
  const [avatar, clips] = await Promise.all([loadAvatar(), loadBlendSet()]);
  const [[name, take]] = Object.entries(DEMONSTRATIONS);
  const studio = new Studio(new Session(avatar, clips, name, take));
  studio.run();
  // For the browser's console, and for tests that step it faster than software rendering draws.
  Object.assign(window, { studio });
} catch (error) {
  tell(`The studio can't start: ${messageOf(error)}`, true);
}
