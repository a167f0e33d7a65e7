/** The middle value, which a stray pause does not move. */
export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median time of `work` in milliseconds, after the compiler has warmed up. `work` gets a count of its calls. */
export function measure(work: (call: number) => void, { warmUpMs = 200, sampleMs = 300 } = {}): number {
  let call = 0;
  const sample = (duration: number): number[] => {
    const times: number[] = [];
    for (const end = performance.now() + duration; times.length < 3 || performance.now() < end; ) {
      const start = performance.now();
      work(call++);
      times.push(performance.now() - start);
    }
    return times;
  };
  sample(warmUpMs);
  return median(sample(sampleMs));
}

/** Prints rows as a Markdown table, with fractions cut to three significant digits. */
export function printTable(rows: Record<string, string | number>[]): void {
  const show = (value: string | number): string =>
    typeof value === "string"
      ? value
      : (Math.abs(value) >= 100 ? Math.round(value) : +value.toPrecision(3)).toLocaleString("en", {
          maximumFractionDigits: 6,
        });
  const names = Object.keys(rows[0]);
  const lines = [names, names.map(() => "---"), ...rows.map((row) => names.map((name) => show(row[name] ?? "")))];
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}
