import type { Scores } from "../../graders/common/grade.ts";
import { FAMILIES } from "../../graders/registry.ts";

/** A stored result does not name its family, and its components come in any order. These are in display order. */
export function componentLabels(names: readonly string[]): Map<string, string> {
  const family = FAMILIES.find((one) => names.every((name) => Object.hasOwn(one.componentLabels, name)));
  // A suite may mix families.
  const labels = new Map(
    (family ? [family] : FAMILIES).flatMap((one) => Object.entries(one.componentLabels)),
  );
  for (const name of names) if (!labels.has(name)) labels.set(name, name);
  return new Map([...labels].filter(([name]) => names.includes(name)));
}

export function componentRows({ components, weights }: { components: Scores; weights: Scores }) {
  return [...componentLabels(Object.keys(components))].map(([name, label]) => {
    const [score = 0, weight = 0] = [components[name], weights[name]];
    return { name, label, score, weight, lost: weight * (1 - score) };
  });
}
