/** A fault in what the user gave: a file, a setting or an argument. The message is one line. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(message: string, options?: ErrorOptions) {
    // A file's own text gets into messages, and mustn't fill a terminal or give it commands.
    const short = message.length > 2000 ? `${message.slice(0, 1000)}...${message.slice(-1000)}` : message;
    super(short.replace(/\s*[\r\n]\s*/g, ' ').replace(/\p{Cc}/gu, '\uFFFD'), options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The same fault, with the file or place where it was met put in front. */
export function faultIn(place: string, error: unknown): InputError {
  return new InputError(`${place}: ${messageOf(error)}`, { cause: error });
}

/** A user's value as it should stand in a message. */
export function quote(value: unknown): string {
  // Only what will be shown is looked at, since the value may be huge, or hold itself.
  const met = new Set<object>();
  const shown = (_: string, part: unknown): unknown => {
    if (typeof part !== 'object' || part === null) return typeof part === 'bigint' ? `${part}n` : part;
    if (met.has(part) || met.size > 30) return '...';
    met.add(part);
    return Array.isArray(part) ? part.slice(0, 30) : part;
  };
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value, shown) ?? String(value));
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** The known name that this one is likely a misspelling of. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const plain = (text: string): string => text.slice(0, 60).toLowerCase();
  let [nearest, least] = [undefined as string | undefined, Math.max(2, Math.min(60, name.length) / 3) + 1e-9];
  for (const other of known) {
    const distance = editDistance(plain(name), plain(other));
    if (distance < least) [nearest, least] = [other, distance];
  }
  return nearest;
}

/** Says that a name is unknown, and offers the nearest known one, or all of them when none is near. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const nearest = nearestName(
    name,
    known.filter((other) => other !== name),
  );
  const all = known.length > 0 ? `expected one of ${known.join(', ')}` : 'there are none';
  const hint = nearest === undefined ? all : `did you mean "${nearest}"?`;
  return `unknown ${kind} ${quote(name)}; ${hint}`;
}

/** Two letters that have changed places count as one slip. */
function editDistance(a: string, b: string): number {
  let before: number[] = [];
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? before[j - 1] + 1 : Infinity;
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] === b[j] ? 0 : 1), swap));
    }
    [before, row] = [row, next];
  }
  return row[b.length];
}

/** Does some work, and puts a place in front of any fault in it. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw faultIn(place, error);
  }
}
