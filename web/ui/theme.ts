export interface Theme {
  name: "light" | "dark";
  surface: string;
  ink: string;
  muted: string;
  rule: string;
  grid: string;
  /** For lines and marks, in order. The first is the one to watch. */
  series: readonly [string, string, string, string, string, string];
  /** Low to high, for a function's contours; `quiet` when they are only a backdrop. */
  terrain: string[];
  quiet: string[];
  /** For a lit surface, which its shadows darken. */
  relief: string[];
  /** From certainly class 0 to certainly class 1. */
  classes: string[];
  density: string[];
  regions: string[];
}

export const THEMES = {
  light: {
    name: "light",
    surface: "#ffffff",
    ink: "#22262b",
    muted: "#5c636b",
    rule: "#b9bcc0",
    grid: "#ecebe7",
    series: ["#c8431a", "#1f5fae", "#1c7a4d", "#8a3fb0", "#8a6a00", "#c2277c"],
    terrain: ["#6ea3c2", "#93c0cd", "#bddcd4", "#e2ebd6", "#fbf5e0"],
    quiet: ["#d5e2e8", "#fcfbf7"],
    relief: ["#5b9bc4", "#8cc3d4", "#c2e3da", "#eef5df", "#fffbe8"],
    classes: ["#a9c8ec", "#fbfaf6", "#f5bb9c"],
    density: ["#f0a35c88", "#e2692af0", "#a92a1cff", "#4d0f24ff"],
    regions: ["#f2b880", "#9cc3e6", "#a8d5a2", "#d3b3e3", "#f0dc82", "#f2a9b8", "#8fd3cf"],
  },
  dark: {
    name: "dark",
    surface: "#1c1f24",
    ink: "#e6e4df",
    muted: "#a5abb3",
    rule: "#555b64",
    grid: "#2b2f36",
    series: ["#ff9463", "#7db7ff", "#6fd6a0", "#d7a2f5", "#ecd05e", "#ff8cc3"],
    terrain: ["#101c2e", "#173a52", "#235a69", "#437a76", "#7c9881"],
    quiet: ["#141a24", "#333b45"],
    relief: ["#2b5580", "#35789a", "#4b9ba0", "#79b5a2", "#b5cbaa"],
    classes: ["#1d3d66", "#25282d", "#69341c"],
    density: ["#b8452688", "#f07a36f0", "#ffc06bff", "#fff6dcff"],
    regions: ["#9c6232", "#3a6b99", "#42804a", "#76509a", "#8f7f26", "#9c4a63", "#287f7c"],
  },
} satisfies Record<string, Theme>;

/** `#rrggbb` or `#rrggbbaa` as C++ takes it: red in the lowest byte. */
export function packColour(hex: string): number {
  return new DataView(
    Uint8Array.from(hex.slice(1).padEnd(8, "f").match(/../g) ?? [], (byte) => parseInt(byte, 16)).buffer,
  ).getUint32(0, true);
}

export function unpackColour(packed: number): string {
  return `rgb(${[0, 8, 16].map((shift) => (packed >>> shift) & 255).join(" ")})`;
}

export const packPalette = (colours: string[]) => Uint32Array.from(colours, packColour);

/**
 * Pages mark their dark theme in many ways, but all of them make the text light. `probe` inherits the page's
 * text colour and mixes it in sRGB, so it reads as color(srgb r g b) however the page wrote it.
 */
export function themeAround(probe: Element): Theme {
  const [red = 0, green = 0, blue = 0] = (getComputedStyle(probe).color.match(/[\d.]+(e-\d+)?/g) ?? []).map(
    Number,
  );
  return 0.3 * red + 0.6 * green + 0.1 * blue > 0.55 ? THEMES.dark : THEMES.light;
}
