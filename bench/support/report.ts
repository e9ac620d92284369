import type { Measurement } from "./measure.ts";

export type Report = ReturnType<typeof startReport>;

/** Prints a Markdown table, a row at a time. Without a baseline there are no ratios, and no verdicts on them. */
export function startReport() {
  let baselineSeconds: number | undefined;
  console.log("| path | time | ratio | peak memory | target |\n|---|--:|--:|--:|---|");
  const verdict = (target: string, met: boolean) => `${target}: ${met ? "met" : "**missed**"}`;

  function row(path: string, { seconds, peakMb }: Partial<Measurement>, ratio: string, target: string): void {
    const time =
      seconds === undefined
        ? ""
        : seconds < 1
          ? `${Math.round(seconds * 1000)} ms`
          : `${seconds.toFixed(2)} s`;
    console.log(`| ${path} | ${time} | ${ratio} | ${peakMb ? `${Math.round(peakMb)} MB` : ""} | ${target} |`);
  }

  return {
    baseline(measured: Measurement): void {
      baselineSeconds = measured.seconds;
      row("**B**, for the rows below", measured, "", "");
    },
    time(path: string, measured: Measurement, mostB?: number): void {
      if (!baselineSeconds) {
        row(path, measured, "", "");
        return;
      }
      const ratio = measured.seconds / baselineSeconds;
      row(
        path,
        measured,
        `${ratio.toFixed(ratio < 0.1 ? 3 : 2)} B`,
        mostB ? verdict(`≤ ${mostB} B`, ratio <= mostB) : "",
      );
    },
    throughput(path: string, count: number, measured: Measurement, leastPerB: number): void {
      if (!baselineSeconds) {
        row(path, measured, "", "");
        return;
      }
      const perB = (count * baselineSeconds) / measured.seconds;
      row(path, measured, `${perB.toFixed(1)} per B`, verdict(`≥ ${leastPerB} per B`, perB >= leastPerB));
    },
    other(path: string, measured: Partial<Measurement>, ratio: string, target: string, met: boolean): void {
      row(path, measured, ratio, verdict(target, met));
    },
  };
}
