/** Throws for a name that the town does not have. */
export function listed(list: readonly string[], name: string, what: string): void {
  if (!list.includes(name)) throw new RangeError(`This town has no ${what} "${name}". It has: ${list.join(", ")}.`);
}
