/** A cache that forgets what was used longest ago once its entries weigh more than `limit`. */
export class Recent<V> {
  private readonly entries = new Map<string, V>();
  private weight = 0;

  constructor(
    public limit: number,
    private readonly forgotten?: (value: V) => void,
    private readonly weigh: (value: V) => number = () => 1,
  ) {}

  get(key: string, make: () => V): V {
    let value = this.entries.get(key);
    if (value === undefined) {
      value = make();
      this.weight += this.weigh(value);
      this.trim(this.limit);
    }
    this.entries.delete(key);
    this.entries.set(key, value);
    return value;
  }

  clear(): void {
    this.trim(0);
  }

  private trim(limit: number): void {
    for (const [key, value] of this.entries) {
      if (this.weight <= limit) break;
      this.entries.delete(key);
      this.weight -= this.weigh(value);
      this.forgotten?.(value);
    }
  }
}
