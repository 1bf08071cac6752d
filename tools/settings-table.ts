import { SETTINGS } from '../src/character/settings.js';
import { type Declaration, isSetting } from '../src/settings/declare.js';

function rows(declaration: Declaration, path = ''): string[] {
  return Object.entries(declaration).flatMap(([name, entry]) => {
    if (!isSetting(entry)) return rows(entry, `${path}${name}.`);
    const range =
      entry.kind === 'choice'
        ? entry.choices.join(', ')
        : entry.kind === 'toggle'
          ? 'true, false'
          : `${entry.min} to ${entry.max} ${entry.unit}`.trim();
    return `| \`${path}${name}\` | ${entry.initial} | ${range} | ${entry.help} |`;
  });
}

/** The settings page of the manual, from the declarations. */
export function settingsReference(): string {
  const sections = Object.entries(SETTINGS).map(
    ([name, declaration]) =>
      `## ${name}\n\n| Setting | Default | Range | Meaning |\n|---|---|---|---|\n${rows(declaration).join('\n')}\n`,
  );
  return `# Settings

A preset holds any of these, nested as their names show: \`{ history: { lean: { window: 0.3 } } }\`. Angles are
degrees, in code too. A mode's own window or bias of \`null\` leaves it as it is on the ground.

\`npm run author\` writes this page from the declarations in \`src/\`.

${sections.join('\n')}`;
}
