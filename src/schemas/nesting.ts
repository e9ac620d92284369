export const MAX_NESTING = 200;

/** Whatever passes can be walked by recursion, as JSON.stringify and a message to a thread do. */
export function nestsTooDeeply(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_NESTING || Object.values(value).some((inner) => nestsTooDeeply(inner, depth + 1));
}
