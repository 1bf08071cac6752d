import * as z from 'zod';
import { InputError, messageOf, quote, unknownName } from './input-error.js';

/** An object that refuses keys it doesn't know, and names the nearest one that it does. */
export function record<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? unknownName('key', issue.keys[0], Object.keys(shape)) : undefined,
  });
}

/** Parses JSON, and gives the line and column of a syntax error where the engine tells its position. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [message, position] = messageOf(error).split(/ at position (\d+).*/s);
    const lines = text.slice(0, Number(position)).split('\n');
    const place = position ? `line ${lines.length}, column ${lines[lines.length - 1].length + 1}: ` : '';
    throw new InputError(`${place}not valid JSON (${message})`, { cause: error });
  }
}

/** Checks data against a schema, and reports the first fault by its place, such as `input[2].move`. */
export function check<T>(schema: z.ZodType<T>, data: unknown, place: PropertyKey[] = []): T {
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  // A misspelt key also shows up as a missing one; the spelling is the cause.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = z.core.toDotPath([...place, ...issue.path]);
  throw new InputError(path ? `${path}: ${causeOf(issue)}` : causeOf(issue));
}

function causeOf(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys' || issue.code === 'custom') return issue.message;
  if (issue.input === undefined) return 'is missing';
  const expectation = issue.message.replace(/^[\w ]+: /, '').replace(/, received .*/, '');
  return `${expectation}, got ${quote(issue.input)}`;
}
