import type { Clip } from './clip.js';

interface Space {
  type: 'polar' | 'cartesian';
  /** Each clip's place in the space. */
  samples: Record<string, number[]>;
}

function fallSpace(suffix: string): Space {
  const samples = {
    [`reach${suffix}`]: [0.08, 0.15],
    'reach-high': [0.08, 1],
    [`fall${suffix}`]: [0.4, 0.15],
    'fall-high': [0.55, 1],
  };
  return { type: 'cartesian', samples };
}

function spaces(clips: Clip[]): Record<string, Space> {
  const gaits = clips.flatMap(({ name, travel }) => (travel ? [[name, [travel.speed, travel.angle]]] : []));
  return {
    locomotion: { type: 'polar', samples: { idle: [0, 0], ...Object.fromEntries(gaits) } },
    lean: {
      type: 'cartesian',
      samples: {
        stand: [0, 0],
        'lean-left-20': [20, 0],
        'lean-left-45': [45, 0],
        'lean-right-20': [-20, 0],
        'lean-right-45': [-45, 0],
        'lean-forward-30': [0, 30],
        'lean-back-30': [0, -30],
      },
    },
    jump: { type: 'cartesian', samples: { 'leap-right': [-3], jump: [0], 'leap-left': [3] } },
    fall: fallSpace(''),
    fallLeft: fallSpace('-run-left'),
    fallRight: fallSpace('-run-right'),
    land: { type: 'cartesian', samples: { stand: [0], 'land-soft': [0.4], 'land-hard': [1] } },
  };
}

function inline(value: object): string {
  return JSON.stringify(value, null, 1).replace(/\s+/g, ' ').replaceAll('[ ', '[').replaceAll(' ]', ']');
}

function clipLine({ name, duration, loop, additive, travel }: Clip): string {
  const contacts = travel && [0, duration / 2];
  return `    "${name}": ${inline({ file: `${name}.vrma`, loop, additive, speed: travel?.speed, contacts })}`;
}

function spaceLines([name, { type, samples }]: [string, Space]): string {
  const lines = Object.entries(samples).map(([clip, at]) => `        ${inline({ clip, at })}`);
  return `    "${name}": {
      "type": "${type}",
      "samples": [
${lines.join(',\n')}
      ]
    }`;
}

/** The text of `blend-set.json`, with a line for each clip and sample so that it is easy to edit. */
export function blendSetText(clips: Clip[]): string {
  return `{
  "format": "forestep-blend-set",
  "version": 1,
  "clips": {
${clips.map(clipLine).join(',\n')}
  },
  "spaces": {
${Object.entries(spaces(clips)).map(spaceLines).join(',\n')}
  }
}
`;
}
