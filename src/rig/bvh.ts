import { type BVH, BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { InputError, quote } from '../settings/input-error.js';

const NUMBER = String.raw`[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?`;
const IS_NUMBER = new RegExp(`^${NUMBER}$`, 'i');
const OFFSET = new RegExp(`^OFFSET(\\s+${NUMBER}){3}$`, 'i');
const CHANNELS = /^CHANNELS\s+\d+(\s+[XYZ](position|rotation))*$/;
const MAX_DEPTH = 200;

export interface Recording extends BVH {
  readonly frames: number;
  /** Seconds. */
  readonly frameTime: number;
  /** Whether the root has position channels. */
  readonly travels: boolean;
}

/** Parses a BVH file. three's loader only logs a fault and then trips over it, so the text is checked first. */
export function parseBvh(text: string): Recording {
  const lines = new Lines(text);
  lines.take(/^HIERARCHY$/, 'HIERARCHY, as a BVH file begins');
  lines.take(/^ROOT\s+\S/, 'ROOT and its name');
  const channels = readJoint(lines, 0);
  lines.take(/^MOTION$/, 'MOTION');
  const frames = Number(lines.take(/^Frames:\s+\d+$/, '"Frames:" and a count')[1]);
  const frameTime = Number(lines.take(/^Frame\s+Time:\s+\S+$/, '"Frame Time:" and seconds')[2]);
  if (!(frameTime > 0 && frameTime < Infinity)) throw lines.fault('the frame time must be a number above 0');
  if (frames === 0) throw new InputError('it has no frames');

  for (let frame = 1; frame <= frames; frame++) {
    const values = lines.take(/./, `frame ${frame} of ${frames}`);
    const bad = values.find((value) => !IS_NUMBER.test(value));
    if (bad) throw lines.fault(`${quote(bad)} is not a number`);
    if (values.length !== channels.length) {
      throw lines.fault(`frame ${frame} has ${values.length} values for ${channels.length} channels`);
    }
  }
  if (!lines.ended) {
    lines.take(/./, '');
    throw lines.fault(`there are more frames than the ${frames} that "Frames:" promises`);
  }
  const travels = channels.slice(0, 6).includes('Xposition');
  return { ...new BVHLoader().parse(text), frames, frameTime, travels };
}

/** Reads a joint's block, and returns its channels and those of the joints in it. */
function readJoint(lines: Lines, depth: number): string[] {
  if (depth > MAX_DEPTH) throw lines.fault(`joints are nested more than ${MAX_DEPTH} deep`);
  lines.take(/^\{$/, '{');
  lines.take(OFFSET, 'OFFSET and three numbers');
  const [, count, ...channels] = lines.take(CHANNELS, 'CHANNELS, a count and their names');
  if (channels.length !== Number(count))
    throw lines.fault(`${count} channels are promised, ${channels.length} named`);
  for (;;) {
    const [word] = lines.take(/^(\}$|JOINT\s+\S|End\s+Site)/i, 'JOINT, End Site or }');
    if (word === '}') return channels;
    if (word.toUpperCase() === 'JOINT') {
      channels.push(...readJoint(lines, depth + 1));
    } else {
      lines.take(/^\{$/, '{');
      lines.take(OFFSET, 'OFFSET and three numbers');
      lines.take(/^\}$/, '}');
    }
  }
}

class Lines {
  private readonly lines: string[];
  private read = 0;

  constructor(text: string) {
    this.lines = text.split(/\r\n?|\n/);
  }

  /** Whether only blank lines are left. */
  get ended(): boolean {
    while (this.lines[this.read]?.trim() === '') this.read++;
    return this.read === this.lines.length;
  }

  /** The words of the next line that isn't blank, which must match. */
  take(pattern: RegExp, expected: string): string[] {
    if (this.ended) throw this.fault(`the file ends here; expected ${expected}`);
    const line = this.lines[this.read++].trim();
    if (!pattern.test(line)) throw this.fault(`expected ${expected}, got ${quote(line)}`);
    return line.split(/\s+/);
  }

  fault(cause: string): InputError {
    return new InputError(`line ${this.read}: ${cause}`);
  }
}
