// The amounts that a memo states.
//
// A written number is read both the English and the German way, and each reading stands for the range of amounts
// that round to it. A memo could fit any target by listing enough round numbers, so where such ranges crowd around a
// target, only figures that are exact to the euro count.
import { type Amount, decimalText, EURO, larger, magnitude } from "../common/money.ts";

const NUMBER =
  /(?<![a-z0-9.,])((?:\d{1,3}(?:[.,' ]\d{3}){1,10}|\d{1,30})(?:[.,]\d\d?)?)(?:\s*(?:(m\b|mn\b|mio\b|million)|(k\b|t\b|tsd|thousand)))?/g;
/** Dates and counts crowd the smallest numbers in any memo, so those are no sign of spraying. */
const SMALLEST_SPRAYED = 1000n * EURO;

interface Range {
  low: Amount;
  high: Amount;
}

export interface Figures {
  readings: { value: Amount; tolerance: Amount; written: string }[];
  /** The readings' ranges, merged and ascending, each with the length of all before it. */
  covered: (Range & { before: Amount })[];
}

function reading(decimal: string, unit: Amount, written: string): Figures["readings"] {
  const [, whole, fraction = ""] = /^(\d+)(?:\.(\d+))?$/.exec(decimal) ?? [];
  if (whole === undefined) return [];
  const decimals = fraction.replace(/0+$/, "");
  const digits = BigInt(whole + decimals);
  if (digits < 10n) return [];
  const scale = 10n ** BigInt(decimals.length);
  return [{ value: (digits * unit) / scale, tolerance: larger(EURO, unit / scale / 2n), written }];
}

/** `text` is folded. */
export function figuresIn(text: string): Figures {
  const byWording = new Map<string, Figures["readings"]>();
  for (const [written, number = "", millions, thousands] of text.matchAll(NUMBER)) {
    if (byWording.has(written)) continue;
    const unit = EURO * (millions ? 1_000_000n : thousands ? 1000n : 1n);
    const bare = number.replace(/[' ]/g, "");
    const ways = new Set([bare.replaceAll(",", ""), bare.replaceAll(".", "").replaceAll(",", ".")]);
    byWording.set(
      written,
      [...ways].flatMap((decimal) => reading(decimal, unit, written)),
    );
  }
  const readings = [...byWording.values()].flat();

  const ranges = readings.map(({ value, tolerance }) => ({
    low: value - tolerance,
    high: value + tolerance,
  }));
  const covered: Figures["covered"] = [];
  for (const range of ranges.sort((a, b) => Number(a.low - b.low))) {
    const last = covered.at(-1);
    if (last && range.low <= last.high) last.high = larger(last.high, range.high);
    else covered.push({ ...range, before: last ? last.before + last.high - last.low : 0n });
  }
  return { readings, covered };
}

function coveredBelow({ covered }: Figures, limit: Amount): Amount {
  let [from, to] = [0, covered.length];
  while (from < to) {
    const middle = (from + to) >>> 1;
    if ((covered[middle]?.low ?? limit) < limit) from = middle + 1;
    else to = middle;
  }
  const last = covered[from - 1];
  return last ? last.before + (last.high < limit ? last.high : limit) - last.low : 0n;
}

/** Whether the ranges cover more than half of the span from half the target to twice the target. */
export function isSprayedAround(figures: Figures, target: Amount): boolean {
  const [low, high] = [magnitude(target) / 2n, magnitude(target) * 2n];
  return 2n * (coveredBelow(figures, high) - coveredBelow(figures, low)) > high - low;
}

/** Whether that holds for any target, so that a note can say so without the key. Cover peaks where a span meets an edge. */
export function isSprayed(figures: Figures): boolean {
  const peaks = [SMALLEST_SPRAYED, ...figures.covered.flatMap(({ low, high }) => [low * 2n, high / 2n])];
  return peaks.some((target) => target >= SMALLEST_SPRAYED && isSprayedAround(figures, target));
}

/** A total such as 0.00 has too few digits to be a reading, so it is sought as written, to the cent. */
export function toTheCent(text: string, target: Amount): string | null {
  const digits = decimalText(magnitude(target)).replace(".", "[.,]");
  return new RegExp(`(?<![a-z0-9.,])${digits}(?![.,]?\\d)`).exec(text)?.[0] ?? null;
}

/** The words that state the target, or null. */
export function statement(figures: Figures, target: Amount): string | null {
  const exactOnly = isSprayedAround(figures, target);
  const found = figures.readings.find(
    ({ value, tolerance }) =>
      (tolerance === EURO || !exactOnly) && magnitude(value - magnitude(target)) <= tolerance,
  );
  return found?.written.replace(/\s+/g, " ") ?? null;
}
