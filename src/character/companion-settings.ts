export const COMPANION = {};
