// Quantities in words. Each takes SI units, unless it names another.

/** With commas, and with no sign on what rounds to zero. */
export function fixed(value: number, digits = 0): string {
  const rounded = Number(value.toFixed(digits)) || 0;
  return rounded.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

function significant(value: number): string {
  return String(Number(value.toPrecision(3)));
}

export function length(metres: number): string {
  if (Math.abs(metres) < 1) return `${significant(Number((1000 * metres).toFixed(1)))} mm`;
  return Math.abs(metres) < 1000 ? `${significant(metres)} m` : `${significant(metres / 1000)} km`;
}

export function force(newtons: number): string {
  return `${fixed(newtons / 1000, 1)} kN`;
}

export function milliseconds(seconds: number): string {
  return `${fixed(1000 * seconds, seconds < 0.1 ? 1 : 0)} ms`;
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

/** Such as 1:07.5 */
export function clock(seconds: number): string {
  const tenths = Math.floor(10 * seconds);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** Such as 07:05 */
export function timeOfDay(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

export function bandwidth(bytesPerSecond: number): string {
  if (bytesPerSecond < 1e3) return `${fixed(bytesPerSecond)} B/s`;
  return bytesPerSecond < 1e6 ? `${fixed(bytesPerSecond / 1e3, 1)} kB/s` : `${fixed(bytesPerSecond / 1e6, 1)} MB/s`;
}
