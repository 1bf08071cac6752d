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

/** A full grid, with the turn to the left along x and the climb along y. */
function steeringSpace(name: string, down: string, up: string): Space {
  const samples: Space['samples'] = {};
  for (const [row, y] of Object.entries({ [name]: 0, [`${name}-${down}`]: -1, [`${name}-${up}`]: 1 })) {
    Object.assign(samples, { [row]: [0, y], [`${row}-left`]: [1, y], [`${row}-right`]: [-1, y] });
  }
  return { type: 'cartesian', samples };
}

/** The idle and the gaits, of the crouch or of the rest. */
function locomotionSpace(clips: Clip[], crouched: boolean): Space {
  const own = clips.filter(({ name }) => name.startsWith('crouch') === crouched);
  const gaits = own.flatMap(({ name, travel }) => (travel ? [[name, [travel.speed, travel.angle]]] : []));
  return {
    type: 'polar',
    samples: { [crouched ? 'crouch-idle' : 'idle']: [0, 0], ...Object.fromEntries(gaits) },
  };
}

function crouchSpaces(clips: Clip[]): Record<string, Space> {
  const line = (samples: Space['samples']): Space => ({ type: 'cartesian', samples });
  return {
    locomotion: locomotionSpace(clips, true),
    lean: line({ 'crouch-lean-right': [-25, 0], stand: [0, 0], 'crouch-lean-left': [25, 0] }),
    jump: line({ 'crouch-tuck': [0] }),
    fall: line({ 'crouch-tuck': [0, 0] }),
    land: line({ stand: [0], 'crouch-land': [0.4] }),
    stop: line({ 'crouch-stop-right': [-1], 'crouch-stop-left': [1] }),
    start: line({ 'crouch-start-right': [-1], 'crouch-start-left': [1] }),
  };
}

function spaces(clips: Clip[]): Record<string, Space> {
  return {
    locomotion: locomotionSpace(clips, false),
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
    glide: steeringSpace('glide', 'dive', 'flare'),
    reaction: {
      type: 'cartesian',
      samples: {
        stand: [0, 0],
        'react-left': [1, 0],
        'react-right': [-1, 0],
        'react-down': [0, -1],
        'react-up': [0, 1],
      },
    },
    entry: { type: 'cartesian', samples: { plunge: [0], 'dive-in': [1] } },
    tread: { type: 'cartesian', samples: { tread: [0] } },
    swim: steeringSpace('swim', 'down', 'up'),
    brace: { type: 'cartesian', samples: { brace: [0] } },
    stop: { type: 'cartesian', samples: { 'stop-right': [-1], 'stop-left': [1] } },
    start: { type: 'cartesian', samples: { 'start-right': [-1], 'start-left': [1] } },
    pivot: { type: 'cartesian', samples: { 'pivot-right': [-1], stand: [0], 'pivot-left': [1] } },
  };
}

function inline(value: object): string {
  return JSON.stringify(value, null, 1).replace(/\s+/g, ' ').replaceAll('[ ', '[').replaceAll(' ]', ']');
}

function clipLine({ name, duration, loop, additive, travel, matched, action }: Clip): string {
  const contacts = travel && [0, duration / 2];
  return `    "${name}": ${inline({ file: `${name}.vrma`, loop, additive, speed: travel?.speed, contacts, ...matched, ...action })}`;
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
  },
  "stances": {
    "crouch": {
      "spaces": {
${Object.entries(crouchSpaces(clips)).map(spaceLines).join(',\n').replace(/^/gm, '    ')}
      }
    },
    "sword": { "overlay": "sword-guard" }
  },
  "traversals": {
    "vault": ["vault-low", "vault-high"],
    "mantle": ["step-up", "mantle-low", "mantle-high"],
    "ladder": "ladder"
  }
}
`;
}
