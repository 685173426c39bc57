// Draws a position as an SVG board. Each square is 10 units wide.

import { fill, svg } from "./dom.js";
/** @import { Picture } from "./replay.js" */

/** The width of the margin for the coordinates, as a percentage of the board's width. */
const MARGIN = 4.2;

/** @type {Record<string, [shape: string, className: string]>} */
const PIECES = {
  Q: ["amazon", "white"],
  q: ["amazon", "black"],
  P: ["soldier", "white"],
  p: ["soldier", "black"],
  N: ["soldier", "neutron"],
  "*": ["arrow", "arrow"],
};

/** @type {Record<string, string>} */
const SHADES = {
  w: "white nearer",
  b: "black nearer",
  W: "white held",
  B: "black held",
  X: "white defective",
  Y: "black defective",
};

/** @type {(cell: number, size: number) => {x: number, y: number}} */
const corner = (cell, size) => ({ x: (cell % size) * 10, y: Math.floor(cell / size) * 10 });

/** @type {(cell: number, size: number) => string} */
const squareName = (cell, size) =>
  String.fromCharCode(97 + (cell % size)) + (size - Math.floor(cell / size));

/** @type {(symbol: string, cell: number, size: number) => SVGElement[]} */
const ground = (symbol, cell, size) => {
  const { x, y } = corner(cell, size);
  const isDark = (x / 10 + y / 10 + size) % 2 === 1;
  const shapes = isDark ? [svg("rect", { x, y, width: 10, height: 10, class: "dark" })] : [];
  if ("XY".includes(symbol)) shapes.push(svg("use", { href: "#hatch", x, y }));
  if (!SHADES[symbol]) return shapes;
  // A mark has the colour of its side's pieces. It is larger if the square is that side's alone.
  const width = "wb".includes(symbol) ? 1.7 : 4;
  const place = { x: x + 5 - width / 2, y: y + 5 - width / 2, width, height: width, rx: 0.4 };
  return [...shapes, svg("rect", { ...place, class: SHADES[symbol] })];
};

/** @type {(symbol: string, cell: number, size: number) => SVGElement[]} */
const piece = (symbol, cell, size) => {
  if (!PIECES[symbol]) return [];
  const [shape, name] = PIECES[symbol];
  return [
    svg("use", { href: `#${shape}`, class: name, ...corner(cell, size), "data-piece": symbol }),
  ];
};

/** @type {(kind: "slide" | "shot", from: number, to: number, size: number) => SVGElement} */
const pointer = (kind, from, to, size) => {
  const [start, end] = [corner(from, size), corner(to, size)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const transform = `translate(${start.x + 5} ${start.y + 5}) rotate(${angle})`;
  const shapes =
    kind === "slide"
      ? [
          svg("circle", { class: "head", r: 1 }),
          svg("path", { class: kind, d: `M0 0H${length - 6.6}` }),
          svg("path", { class: "head", d: `M${length - 4.6} 0l-2.4 1.4v-2.8z` }),
          svg("circle", { class: "halo", cx: length, r: 4.45 }),
        ]
      : [
          svg("path", { class: kind, d: `M${length} 0H5` }),
          svg("circle", { class: "head", cx: length, r: 2 }),
        ];
  return svg("g", { class: `last-${kind}`, transform }, ...shapes);
};

/** @type {(picture: Picture, size: number) => SVGElement[]} */
const lastMove = ({ slides, shot }, size) => {
  const starts = slides.flatMap((_, index) => (index % 2 === 0 ? [index] : []));
  const shapes = starts.map((index) => pointer("slide", slides[index], slides[index + 1], size));
  return shot === null ? shapes : [pointer("shot", slides[1], shot, size), ...shapes];
};

/** @type {(size: number) => SVGElement} */
const coordinates = (size) => {
  const labels = Array.from({ length: size }, (_, line) => {
    const middle = ((line + 0.5) * 100) / size;
    return [
      svg("text", { x: -MARGIN / 2 - 0.3, y: middle + 0.9 }, String(size - line)),
      svg("text", { x: middle, y: 99 + MARGIN }, String.fromCharCode(97 + line)),
    ];
  });
  // The labels are scaled with the board, so that they look the same size on every board.
  return svg("g", { transform: `scale(${size / 10})` }, ...labels.flat());
};

/**
 * @template {Element} T
 * @param {T} board
 * @param {Picture} picture
 * @param {number} size
 */
export function drawBoard(board, picture, size, hasCoordinates = false) {
  const { cells } = picture;
  const standing = cells.flatMap((symbol, cell) =>
    PIECES[symbol] ? [`${PIECES[symbol][1]} ${squareName(cell, size)}`] : [],
  );
  board.replaceChildren(
    svg("rect", { class: "light", width: size * 10, height: size * 10 }),
    ...cells.flatMap((symbol, cell) => ground(symbol, cell, size)),
    ...cells.flatMap((symbol, cell) => piece(symbol, cell, size)),
    ...(hasCoordinates ? [coordinates(size)] : []),
    ...lastMove(picture, size),
  );
  const margin = hasCoordinates ? (MARGIN * size) / 10 : 0;
  const viewBox = [-margin, 0, size * 10 + margin, size * 10 + margin].join(" ");
  return fill(board, { viewBox, "aria-label": standing.sort().join(", ") });
}
