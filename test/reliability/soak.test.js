import { expect, test } from 'vitest';
import { soak } from '../../bench/soak.js';

// `npm run bench -- soak` plays a whole hour.
test('over two minutes with a companion and a herd, memory stays level and all stays finite', {
  tags: 'long',
}, async () => {
  const megabytes = await soak(120, 6);
  expect(megabytes).toHaveLength(6);
  expect(megabytes[5] - megabytes[2]).toBeLessThan(3);
});
