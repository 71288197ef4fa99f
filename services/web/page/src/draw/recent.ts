/** A cache that forgets what was used longest ago once its entries weigh more than `limit`. */
export class Recent<V> {
  private readonly entries = new Map<string, V>();
  private weight = 0;

  constructor(
    public limit: number,
    private readonly weigh: (value: V) => number = () => 1,
  ) {}

  get(key: string, make: () => V): V {
    let value = this.entries.get(key);
    if (value === undefined) {
      value = make();
      this.weight += this.weigh(value);
      for (const [oldKey, old] of this.entries) {
        if (this.weight <= this.limit) break;
        this.entries.delete(oldKey);
        this.weight -= this.weigh(old);
      }
    }
    this.entries.delete(key);
    this.entries.set(key, value);
    return value;
  }
}
