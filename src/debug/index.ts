export { Overlays } from './overlays.js';
export { type Configurable, SettingsPanel, type SettingsPanelOptions } from './settings-panel.js';
