/** A fault in what the user gave: a file, a setting or an argument. The message is one line. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(message: string, options?: ErrorOptions) {
    super(message.replace(/\s*[\r\n]\s*/g, ' '), options);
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
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? String(value));
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** Says that a name is unknown, and offers the nearest known one, or all of them when none is near. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const distances = known.map((other) => editDistance(name.slice(0, 60).toLowerCase(), other.toLowerCase()));
  const least = Math.min(...distances);
  const hint =
    least <= Math.max(2, name.length / 3)
      ? `did you mean "${known[distances.indexOf(least)]}"?`
      : `expected one of ${known.join(', ')}`;
  return `unknown ${kind} ${quote(name)}; ${hint}`;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length];
}
