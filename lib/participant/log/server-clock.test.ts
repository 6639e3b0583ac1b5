import { expect, test } from "vitest";
import { ServerClock } from "./server-clock";

const SERVER = Date.UTC(2030, 0, 7);
const HOUR = 3_600_000;

function anchored(wall = SERVER) {
  const device = { monotonic: 50, wall };
  const clock = new ServerClock({ monotonic: () => device.monotonic, wall: () => device.wall });
  clock.anchor(SERVER, 0);
  const pass = (ms: number) => {
    device.monotonic += ms;
    device.wall += ms;
  };
  return { device, clock, pass };
}

test.each([0, SERVER - 5 * HOUR, SERVER + 9000 * HOUR])(
  "keeps the server's time on a device set to %i",
  (wall) => {
    const { clock, pass } = anchored(wall);
    pass(1234);
    expect(clock.now()).toBe(SERVER + 1234);
  },
);

test("setting the device's clock back gains no time", () => {
  const { device, clock, pass } = anchored();
  device.wall -= HOUR;
  pass(1000);
  expect(clock.now()).toBe(SERVER + 1000);
});

test("counts a sleep that stopped the monotonic clock", () => {
  const { device, clock } = anchored();
  device.wall += HOUR;
  expect(clock.now()).toBe(SERVER + HOUR);
});

test("the next reply undoes a leap that was no sleep", () => {
  const { device, clock } = anchored();
  device.wall += HOUR;
  expect(clock.anchor(SERVER, 0)).toBe(-HOUR);
  expect(clock.now()).toBe(SERVER);
});

test("a slow reply does not move a clock that is right", () => {
  const { clock, pass } = anchored();
  pass(15_000);
  expect(clock.anchor(SERVER + 100, 15_000)).toBe(0);
});
