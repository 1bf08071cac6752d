export const HERD = {};
