import { writeFileSync } from 'node:fs';
import { settingsReference } from './settings-table.js';

writeFileSync('docs/settings.md', settingsReference());
