/** The device's two clocks. The monotonic one may stand still during sleep; the wall one may be wrong. */
export interface DeviceClocks {
  monotonic(): number;
  wall(): number;
}

/** Differences below these are noise. */
const SLEEP_MS = 2000;
const DRIFT_MS = 300;

/** The server's time as a page can best tell it. */
export class ServerClock {
  private offset = 0;
  private wallLead: number;

  constructor(readonly device: DeviceClocks) {
    this.wallLead = device.wall() - device.monotonic();
  }

  now(): number {
    const monotonic = this.device.monotonic();
    const wallLead = this.device.wall() - monotonic;
    // A wall clock that leapt ahead most likely means sleep. If it does not, the next anchor undoes this.
    if (wallLead - this.wallLead > SLEEP_MS) this.offset += wallLead - this.wallLead;
    this.wallLead = wallLead;
    return Math.round(monotonic + this.offset);
  }

  /** Takes a time that the server read during the round trip just ended. Returns how far the clock moved. */
  anchor(serverTime: number, roundTripMs: number): number {
    const now = this.now();
    if (now >= serverTime - DRIFT_MS && now <= serverTime + roundTripMs + DRIFT_MS) return 0;
    // The server reads its clock last, so a slow round trip was mostly spent before that.
    const shift = Math.round(serverTime + Math.min(roundTripMs / 2, DRIFT_MS) - now);
    this.offset += shift;
    return shift;
  }
}
