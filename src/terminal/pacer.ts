/** Sent after a frame. The terminal answers `CSI 0 n` once it has taken the frame in. */
export const ASK_STATUS = '\x1b[5n';

const MAX_IN_FLIGHT = 3;
/** Milliseconds after which an answer is taken as lost. */
const PATIENCE = 3000;

/** Keeps frames from queueing on a slow link or terminal, by counting those not yet acknowledged. Times are in ms. */
export class Pacer {
  /** From sending a frame to its acknowledgement, smoothed. Undefined until the terminal has answered once. */
  roundTrip?: number;
  /** When each unanswered frame was sent, oldest first. */
  private readonly inFlight: number[] = [];

  /** Whether a frame may be sent now. A terminal that never answers is never waited for. */
  ready(now: number): boolean {
    if (this.roundTrip === undefined) return true;
    if (now - this.inFlight[0] > PATIENCE) this.inFlight.shift();
    return this.inFlight.length < MAX_IN_FLIGHT;
  }

  /** Notes a frame, and returns whether to ask for its acknowledgement. */
  send(now: number): boolean {
    if (this.inFlight.length >= MAX_IN_FLIGHT) return false;
    this.inFlight.push(now);
    return true;
  }

  acknowledge(now: number): void {
    const sentAt = this.inFlight.shift();
    if (sentAt === undefined) return;
    const sample = now - sentAt;
    this.roundTrip = this.roundTrip === undefined ? sample : this.roundTrip + (sample - this.roundTrip) / 8;
  }

  /** Whether an acknowledgement may be on its way. */
  replyDue(now: number): boolean {
    return this.inFlight.length > 0 && (this.roundTrip !== undefined || now - this.inFlight[0] < PATIENCE);
  }
}
