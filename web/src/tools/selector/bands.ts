import type { Namespace, Pods, Selector } from "../../engine/types/selector";

/** One row of the picture: selectors on the left, and on the right what they select. */
export interface Band {
  selectors: Selector[];
  target: Pods | "every" | "none";
}

/** A line to each Pod would hide the rest of the picture, and say less than the words "every Pod". */
export function selectsEveryPod({ selector, selects }: Selector): boolean {
  return selector === "" && selects.length > 0;
}

/**
 * Puts each selector beside its own template or the first Pods that it selects, and Pods that share a selector next to
 * each other, so that most lines are short. With a filter, it keeps the objects named and those that they are linked to.
 */
export function bandsOf({ selectors, pods }: Namespace, filter: string): Band[] {
  const named = ({ kind, name }: Selector | Pods): boolean => `${kind} ${name}`.toLowerCase().includes(filter);
  const podsNamed = pods.map(named);
  const every: Band = { selectors: [], target: "every" };
  const none: Band[] = [];
  const byPods = new Map<number, Band>();
  const bandOf = (index: number): Band | undefined => {
    const target = pods[index];
    if (target && !byPods.has(index)) byPods.set(index, { selectors: [], target });
    return byPods.get(index);
  };
  for (const selector of selectors) {
    const wanted = named(selector) ? selector.selects : selector.selects.filter((index) => podsNamed[index]);
    if (wanted.length === 0) {
      if (named(selector)) none.push({ selectors: [selector], target: "none" });
    } else if (selectsEveryPod(selector)) {
      every.selectors.push(selector);
    } else {
      const bands = wanted.map(bandOf);
      const own = wanted.findIndex((index) => pods[index]?.index === selector.index);
      bands[Math.max(own, 0)]?.selectors.push(selector);
    }
  }
  for (const [index, isNamed] of podsNamed.entries()) if (isNamed) bandOf(index);
  return [...none, ...byPods.values(), ...(every.selectors.length > 0 ? [every] : [])];
}
