import type { Command } from 'commander';

export function addBake(_program: Command): void {}
