/** Waiting, in milliseconds. */

const SECOND = 1000;

export function wait(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Rejects if the work takes too long. Time for which the page is frozen does not count. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const clock = setInterval(() => {
      if ((milliseconds -= SECOND) > 0) return;
      clearInterval(clock);
      reject(new DOMException("It never started.", "TimeoutError"));
    }, SECOND);
    work.finally(() => clearInterval(clock)).then(resolve, reject);
  });
}
