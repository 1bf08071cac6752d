import type { Command } from 'commander';

export function addFit(_program: Command): void {}
