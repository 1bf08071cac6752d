import { loadHerdModels } from '../../../herd/animal-model.js';
import { readLevel } from '../../../take/level.js';
import type { Take } from '../../../take/take.js';
import type { Extension, Host } from '../../extension.js';
import { attempt } from '../../messages.js';
import { fillPanel } from './panel.js';
import { FIGURES, SERIES } from './plots.js';
import { SCENARIOS } from './scenarios.js';
import { HerdScene, type Shared } from './view.js';

const hasTerrain = ({ level }: Take): boolean =>
  Boolean((typeof level === 'string' ? readLevel(level) : level)?.terrain);

export default function herdExtension(host: Host): Extension {
  const shared: Shared = { models: null, picked: null };
  const scenes: Partial<Record<'A' | 'B', HerdScene>> = {};
  let asked = false;
  const fetchModels = async (): Promise<void> => {
    shared.models = await loadHerdModels();
    host.redraw();
  };
  return {
    title: 'Herd',
    isRelevant: (take) => take.herd !== undefined || hasTerrain(take),
    scenarios: SCENARIOS,
    settings: ['herd'],
    series: Object.values(SERIES),
    figures: FIGURES,
    comparisons: [
      { name: 'Plain boids', preset: { herd: { style: 'boids' } } },
      { name: 'Elk with half the grip', preset: { herd: { grip: 4 } } },
    ],
    panel: (element, gui) => fillPanel(host, shared, element, gui),
    view(side) {
      if (!asked) attempt(fetchModels);
      asked = true;
      scenes[side.name] = new HerdScene(side, shared);
      return scenes[side.name] as HerdScene;
    },
    click(_, { ray }) {
      shared.picked = scenes.A?.pick(ray) ?? null;
      host.redraw();
    },
  };
}
