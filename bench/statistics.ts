export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? NaN;
}

/** Timings by name. Those of one round are taken together, so noise touches them alike. */
export class Samples {
  readonly #values = new Map<string, number[]>();
  readonly #failures = new Map<string, number>();

  add(name: string, value: number, succeeded = true): void {
    this.#values.set(name, [...this.of(name), value]);
    if (!succeeded) this.#failures.set(name, this.failures(name) + 1);
  }

  of(name: string): number[] {
    return this.#values.get(name) ?? [];
  }

  failures(name: string): number {
    return this.#failures.get(name) ?? 0;
  }

  get failureLines(): string[] {
    return [...this.#failures].map(([name, count]) => `FAILED: ${name}, ${count} times`);
  }

  median(name: string): number {
    return quantile(this.of(name), 0.5);
  }

  /** The median of per-round ratios. */
  ratio(name: string, base: string): number {
    const bases = this.of(base);
    return quantile(this.of(name).map((value, round) => value / (bases[round] ?? NaN)), 0.5);
  }
}
