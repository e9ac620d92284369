// A chart is an SVG image. Unlike inline SVG it can run no script, and its own styles pass the page's policy.
import { createRequire } from "node:module";
import type { EChartsOption } from "echarts";
import { COLOURS } from "../assets.ts";
import { rough } from "../format.ts";

export const [INK, QUIET, LINE, ACCENT, GOOD, BAD, WARN] = [
  "ink",
  "quiet",
  "line",
  "accent",
  "good",
  "bad",
  "warn",
].map((name) => `var(--${name})`);

export const VALUE_AXIS = {
  type: "value",
  splitNumber: 4,
  axisLabel: { color: QUIET, formatter: rough, hideOverlap: true },
  axisLine: { lineStyle: { color: QUIET } },
  splitLine: { lineStyle: { color: LINE } },
  nameLocation: "middle",
  nameGap: 28,
  nameTextStyle: { color: QUIET },
} as const;

export const CATEGORY_AXIS = {
  type: "category",
  axisLabel: { color: INK },
  axisLine: { lineStyle: { color: QUIET } },
  axisTick: { show: false },
} as const;

export const LEGEND = { top: 0, textStyle: { color: INK } } as const;

/** Narrow enough to be read on a phone. A wide chart scrolls there. */
const [NARROW, WIDE] = [420, 1100];

interface ChartProps {
  /** What it shows, for those who cannot see it. */
  alt: string;
  option: EChartsOption;
  height: number;
  wide?: boolean;
}

export function Chart({ alt, option, height, wide }: ChartProps) {
  // The one-file build loads several times faster than the package's modules, and only pages with a chart need it.
  const echarts: typeof import("echarts") = createRequire(import.meta.url)("echarts/dist/echarts.min.js");
  const width = wide ? WIDE : NARROW;
  const chart = echarts.init(null, null, { renderer: "svg", ssr: true, width, height });
  try {
    chart.setOption({
      animation: false,
      textStyle: { fontFamily: "sans-serif" },
      grid: { left: 8, right: 20, top: option.legend ? 34 : 14, bottom: 8 },
      ...option,
    });
    const svg = chart.renderToSVGString().replace(/<\/svg>\s*$/, `<style>${COLOURS}</style></svg>`);
    const src = `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
    return <img src={src} alt={alt} width={width} height={height} class={wide ? "wide" : undefined} />;
  } finally {
    chart.dispose();
  }
}
