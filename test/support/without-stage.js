import { vi } from 'vitest';

/** What `measure` gives while a class of pose stage leaves the pose as it finds it. */
export function withoutStage(Stage, measure) {
  const spy = vi.spyOn(Stage.prototype, 'evaluate').mockImplementation(() => {});
  try {
    return measure();
  } finally {
    spy.mockRestore();
  }
}
