// Summarises a benchmark's measurements.

/** Returns the value that `percent` percent of the values do not exceed. */
export function percentile(values: number[], percent: number): number {
  const sorted = values.toSorted((first, second) => first - second);
  const value = sorted[Math.ceil((sorted.length * percent) / 100) - 1];
  if (value === undefined) throw new Error("Nothing was measured.");
  return value;
}

/** Returns the count, the median, the 95th and 99th percentiles and the maximum, for a table. */
export function summarise(values: number[]) {
  const rounded = (percent: number) => Number(percentile(values, percent).toFixed(2));
  return {
    count: values.length,
    median: rounded(50),
    p95: rounded(95),
    p99: rounded(99),
    worst: rounded(100),
  };
}
