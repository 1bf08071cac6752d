import { type Fit, type FitOptions, fitWeights } from '../analysis/fit.js';
import { messageOf } from '../settings/input-error.js';

export type FitNews = { progress: number } | { fit: Fit } | { fault: string };

const report = (news: FitNews): void => postMessage(news);

addEventListener('message', ({ data }: MessageEvent<FitOptions>) => {
  try {
    const search = fitWeights(data);
    let step = search.next();
    for (; !step.done; step = search.next()) report({ progress: step.value });
    report({ fit: step.value });
  } catch (error) {
    report({ fault: messageOf(error) });
  }
});
