import type { CustomSeriesOption } from "echarts";

export type Band = [row: number, from: number, to: number];

interface BandStyle {
  name?: string;
  color: string | undefined;
  hollow?: boolean;
  /** Ends in a point, which tells a fall from a rise. */
  pointed?: boolean;
  /** Where in its row a band lies and how thick it is, as shares of the row's height. */
  offset?: number;
  thickness: number;
}

const THINNEST = 2;

/** Bars that may start anywhere, in the rows of a category axis. */
export function bands(
  data: Band[],
  { name, color, hollow, pointed, offset = 0, thickness }: BandStyle,
): CustomSeriesOption {
  const [fill, stroke, lineWidth] = hollow ? ["none", color, 1.5] : [color, "var(--card)", 0.5];
  return {
    type: "custom",
    name,
    data,
    silent: true,
    progressive: 0,
    encode: { x: [1, 2], y: 0 },
    itemStyle: { color: hollow ? "transparent" : color, borderColor: color, borderWidth: 1.5 },
    renderItem(_params, api) {
      const [from = 0, middle = 0] = api.coord([api.value(1), api.value(0)]);
      const [to = 0] = api.coord([api.value(2), api.value(0)]);
      const [, row = 0] = (api.size?.([0, 1]) ?? []) as number[];
      const [width, height] = [Math.max(Math.abs(to - from), THINNEST), row * thickness];
      const [y, way] = [middle + row * offset, to < from ? -1 : 1];
      const shoulder = from + way * (pointed && from !== to ? Math.max(width - height / 2, 0) : width);
      const points = [
        [from, y - height / 2],
        [shoulder, y - height / 2],
        [from + way * width, y],
        [shoulder, y + height / 2],
        [from, y + height / 2],
      ];
      return { type: "polygon", shape: { points }, style: { fill, stroke, lineWidth } };
    },
  };
}
