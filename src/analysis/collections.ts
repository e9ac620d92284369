export { groupBy } from "../../graders/common/evidence.ts";

/** An order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
