import { Decimal } from "decimal.js";

/** An exact decimal, as a whole number of 10^-12 euros. */
export type Amount = bigint;

const PLACES = 12;
/** A double is cut to this many places, to shed the noise of binary arithmetic. */
const DOUBLE_PLACES = 6;
/** Text with more significant digits than this is a printed double. */
const TYPED_DIGITS = 14;

export const EURO: Amount = 10n ** BigInt(PLACES);
const CENT = EURO / 100n;

function scaled(value: Decimal, places: number): Amount {
  const digits = value.toFixed(places, Decimal.ROUND_HALF_EVEN).replace(".", "");
  return BigInt(digits) * 10n ** BigInt(PLACES - places);
}

/** The shortest decimal that identifies a finite double, to six places. */
export function amountOfNumber(value: number): Amount {
  const cents = Math.round(value * 100);
  if (Math.abs(cents) < 1e15 && cents / 100 === value) return BigInt(cents) * CENT;
  return scaled(new Decimal(value), DOUBLE_PLACES);
}

/** Of a plain decimal, such as `-12.5` or `1e-05`. */
export function amountOfDecimal(text: string): Amount {
  if (/^-?\d{1,13}(?:\.\d\d?)?$/.test(text)) return amountOfNumber(Number(text));
  const value = new Decimal(text);
  return scaled(value, value.precision() > TYPED_DIGITS ? DOUBLE_PLACES : PLACES);
}

export function magnitude(amount: Amount): Amount {
  return amount < 0n ? -amount : amount;
}

export function within(a: Amount | null | undefined, b: Amount, tolerance: Amount): boolean {
  return a !== null && a !== undefined && magnitude(a - b) <= tolerance;
}

/** `rate` times `amount`, where the rate is held as an amount too. */
export function portion(amount: Amount, rate: Amount): Amount {
  return (amount * rate) / EURO;
}

export function larger(a: Amount, b: Amount): Amount {
  return a > b ? a : b;
}

export function total(amounts: Iterable<Amount>): Amount {
  let sum = 0n;
  for (const amount of amounts) sum += amount;
  return sum;
}

/** As `-1234.50`, with more places only where the amount has them. */
export function decimalText(amount: Amount): string;
export function decimalText(amount: Amount | null | undefined): string | null;
export function decimalText(amount: Amount | null | undefined): string | null {
  if (amount === null || amount === undefined) return null;
  const digits = String(magnitude(amount)).padStart(PLACES + 1, "0");
  const decimals = digits.slice(-PLACES).replace(/0{1,10}$/, "");
  return `${amount < 0n ? "-" : ""}${digits.slice(0, -PLACES)}.${decimals}`;
}

/** To the cent, ties to even, for a metric or a spreadsheet cell. */
export function euros(amount: Amount): number {
  return new Decimal(decimalText(amount)).toDecimalPlaces(2, Decimal.ROUND_HALF_EVEN).toNumber() || 0;
}

/** As `EUR 1,234.50`, for a sentence. */
export function inWords(amount: Amount): string {
  const [whole = "", decimals] = decimalText(amount).split(".");
  return `EUR ${whole.replace(/\B(?=(?:\d{3})+$)/g, ",")}.${decimals}`;
}
