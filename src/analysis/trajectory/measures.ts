// Times and totals as harnesses record them, where anything may be unknown.
import { Decimal } from "decimal.js";
import { type Usage, usageSchema } from "../../usage.ts";

type Known = number | null | undefined;

/** Milliseconds since 1970. A time without a zone is taken as UTC, so that no result depends on the machine. */
export function parseInstant(text: string | null | undefined): number | null {
  const parts = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i.exec(
    text ?? "",
  );
  const instant = parts ? Date.parse(`${parts[1]}T${parts[2]}${parts[3] ?? "Z"}`) : Number.NaN;
  return Number.isNaN(instant) ? null : instant;
}

export function secondsBetween(start: Known, end: Known): number | null {
  return typeof start === "number" && typeof end === "number" && end >= start ? (end - start) / 1000 : null;
}

/** Null when no value is known. In decimals, since costs are summed too. */
export function sumKnown(values: readonly Known[]): number | null {
  const known = values.filter((value) => typeof value === "number");
  return known.length === 0 ? null : known.reduce((sum, value) => sum.plus(value), new Decimal(0)).toNumber();
}

/** A figure that cannot be true becomes unknown, such as an input count that is smaller than its cached part. */
export function usageFrom(figures: { [Name in keyof Usage]?: Known }): Usage {
  const possible = Object.entries(figures).filter(
    ([name, value]) => usageSchema.safeParse({ [name]: value }).success,
  );
  const usage: typeof figures = Object.fromEntries(possible);
  if ((usage.cached_tokens ?? 0) > (usage.input_tokens ?? Number.POSITIVE_INFINITY))
    usage.input_tokens = null;
  return usageSchema.parse(usage);
}
