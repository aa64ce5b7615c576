// Small square pictures, such as digits and filters, in a grid.
import { drawImage } from "../../ui/image.ts";
import type { Pen } from "../../ui/pen.ts";
import { packColour } from "../../ui/theme.ts";

export interface TileGrid {
  left: number;
  top: number;
  width: number;
  columns: number;
}

/** The colour at full strength for 1, and see-through for 0. A negative value takes `opposite`, if there is one. */
export function shade(colour: string, opposite?: string): (value: number) => number {
  const [above = 0, below = 0] = [colour, opposite ?? colour].map((each) => packColour(each) & 0xffffff);
  return (value) =>
    (value < 0 ? below : above) |
    (Math.round(255 * Math.min(opposite ? Math.abs(value) : Math.max(value, 0), 1)) << 24);
}

/** Gives the height that they took. */
export function drawTiles(
  pen: Pen,
  tiles: number[][],
  { left, top, width, columns }: TileGrid,
  colourOf: (value: number, tile: number) => number,
): number {
  const side = Math.round(Math.sqrt(tiles[0]?.length ?? 0));
  if (side === 0) return 0;
  const pitch = side + 1;
  const image = { width: columns * pitch, height: Math.ceil(tiles.length / columns) * pitch };
  const pixels = new Uint32Array(image.width * image.height);
  const scale = width / image.width;
  pen.context.fillStyle = pen.theme.grid;
  tiles.forEach((tile, k) => {
    const [x, y] = [(k % columns) * pitch, Math.floor(k / columns) * pitch];
    pen.context.fillRect(left + x * scale, top + y * scale, side * scale, side * scale);
    tile.forEach(
      (value, at) =>
        (pixels[(y + Math.floor(at / side)) * image.width + x + (at % side)] = colourOf(value, k)),
    );
  });
  pen.context.imageSmoothingEnabled = false;
  drawImage(pen.context, { ...image, pixels }, [left, top, width, image.height * scale]);
  return image.height * scale;
}
