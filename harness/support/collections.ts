export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const namesOf = (items: { name: string }[]): string[] => items.map(({ name }) => name);

export function mapValues<K extends string, T, R>(
  record: Record<K, T>,
  map: (value: T, key: string) => R,
): Record<K, R> {
  return Object.fromEntries(Object.entries<T>(record).map(([key, value]) => [key, map(value, key)])) as Record<K, R>;
}

/** Adds an item to the list that a key has. */
export function append<K, V>(lists: Map<K, V[]>, key: K, item: V): void {
  if (lists.has(key)) lists.get(key)!.push(item);
  else lists.set(key, [item]);
}

/** Computes a key's value once. */
export function remember<K, V>(
  known: Pick<Map<K, V>, "has" | "get"> & { set(key: K, value: V): unknown },
  key: K,
  compute: () => V,
): V {
  if (!known.has(key)) known.set(key, compute());
  return known.get(key) as V;
}
