/**
 * A token bucket: `burst` may be spent at once, and one more is earned every `interval` milliseconds. The returned function
 * spends `cost` at the time `now`, or returns false if that much is not left.
 */
export function rateLimit(burst: number, interval: number): (now: number, cost?: number) => boolean {
  let fullAt = -Infinity;
  return (now, cost = 1) => {
    const later = Math.max(fullAt, now) + cost * interval;
    if (later > now + burst * interval) return false;
    fullAt = later;
    return true;
  };
}
