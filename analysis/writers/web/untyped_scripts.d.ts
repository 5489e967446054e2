// What the checked scripts use of Chart.js, and of the scripts that .ci/scripts/tsconfig.json leaves out.

type ChartJsConfig = import("chart.js").ChartConfiguration;
type LegendFilter = import("chart.js").LegendOptions<"bar">["labels"]["filter"];

/** One chart, as html_data.cpp writes it. */
interface ChartSpec {
  title: string;
}

type ChartConfig = ChartJsConfig & {
  height: number;
  plugins: import("chart.js").Plugin[];
  options: { plugins: { legend: { labels: { filter: LegendFilter } } } };
};

declare const Chart: {
  new (canvas: HTMLCanvasElement, config: ChartJsConfig & { platform: unknown }): import("chart.js").Chart;
  getChart: typeof import("chart.js").Chart.getChart;
  BasicPlatform: typeof import("chart.js").BasicPlatform;
};

declare const ink: string;
declare const whitePaper: import("chart.js").Plugin;
declare const SvgCanvas: new (width: number, height: number) => HTMLCanvasElement & { svg: SVGSVGElement };
declare function configure(spec: ChartSpec, width: number): ChartConfig;
declare function wrap(text: string, length: number): string[];
