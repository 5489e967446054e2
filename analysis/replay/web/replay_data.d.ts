// What map_page.cpp writes into the page, and what the scripts hand each other.

type Point = [number, number];

interface Shape {
  name: string;
  low: Point;
  high: Point;
  round: boolean;
}

interface Attribute {
  name: string;
  of: "figure" | "side" | "game";
  track: boolean;
  quiet: boolean;
  gone: string[];
  /** For each of its owners. */
  start: string[];
}

interface StoryLine {
  kind: string;
  text: string;
  /** -1 if it is about nobody. */
  figure: number;
  depth: number;
  chain: number;
  link: number;
  opens: boolean;
  changes: [attribute: number, who: number, value: string][];
  moves: [figure: number, to: Point][];
}

interface Game {
  /** `home` is 0 for none, then west, east, south and north. */
  sides: { name: string; home: number; colour: string }[];
  figures: { name: string; side: number; at: Point }[];
  attributes: Attribute[];
  lines: StoryLine[];
  ground: { size: Point; areas: Shape[]; water: Shape[]; crossings: Shape[] };
}

/** The game as it stands once `step` lines have been told. */
interface Scene {
  step: number;
  /** By attribute, then owner. */
  values: string[][];
  /** A figure's CSS classes. */
  marks(figure: number): string[];
  chain: number;
  /** -1 for nobody. */
  actor: number;
  /** The other figures that the line names. */
  others: number[];
  /** The figure whose card is kept in view, or -1. */
  followed: number;
}

type View = (scene: Scene) => void;
