// The pictures on buttons, on a square of 24. Each part is an outline and the colour inside it.

const HEXAGON = "M7.5 4.2h9L21 12l-4.5 7.8h-9L3 12z";
const WATER = "#6db3e8";
const LEAF = "#8cc56f";
const SAND = "#f3cf73";
const ROSE = "#f2a0a0";
const VIOLET = "#c9a3dc";
const STEEL = "#c3c8cf";
const DARK = "#333";
const WHITE = "#fff";

type Part = [outline: string, fill?: string];

const circle = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const KEYHOLE: Part[] = [
  [circle(12, 12, 9.5), VIOLET],
  ["M10.7 12.2a3 3 0 1 1 2.6 0l1.2 5.3h-5z", WHITE],
];

const ICONS = {
  select: [["M6 3v16l4.3-4 2.7 6 2.7-1.2-2.7-5.8h6z", WHITE]],
  brush: [
    ["M20.5 3.5c-2-.5-8 6-10 9l2.5 2.5c3-2.5 8.5-9.5 7.5-11.5z", SAND],
    ["M10 13c-5-.5-3 5.5-7 7 5 2 10.5-.5 9.5-4.5z", LEAF],
  ],
  bucket: [
    ["M10.5 4 18 11.5 10.5 19 3 11.5z", WHITE],
    ["M3.5 12h14l-7 7z", WATER],
    ["M10.5 4 8 1.8"],
    ["M20 14c3.5 5 1.5 7 0 7s-3.5-2 0-7z", WATER],
  ],
  places: [
    ["M5.5 11.5V20.5h13v-9", SAND],
    ["M2.5 12 12 3l9.5 9z", "#e0705f"],
    ["M10.2 20.5v-5.5h3.6v5.5", WHITE],
  ],
  pieces: [
    [circle(15, 9, 6.5), DARK],
    [circle(9, 15, 6.5), WHITE],
    [circle(9, 15, 3)],
  ],
  ships: [
    ["M7.5 13V8.5h9V13M10.5 8.5V4h3v4.5", WHITE],
    ["M2 13h20l-4 7H5.5z", STEEL],
  ],
  lines: [["M2 19c8 1 3-16 19-16v4C10 7 15 23 2 22.5z", WATER]],
  text: [
    [
      "M3.5 20.5 10 3.5h4l6.5 17h-4l-1.4-4H8.9l-1.4 4zM10 13.2v.1h4L12 7.5z",
      "#c9b3e6",
    ],
  ],
  eyedropper: [
    ["M13.5 7.5 4.5 16.5 3 21l4.5-1.5 9-9z", WATER],
    [
      "M11.5 6 18 12.5l1.5-1.5-1.3-1.3 2.5-2.5a2.7 2.7 0 0 0-3.9-3.9l-2.5 2.5L13 4.5z",
      DARK,
    ],
  ],
  eraser: [
    ["M14.5 3.5 21.5 10.5 11.5 20.5H7L2.5 15.5z", WHITE],
    ["M14.5 3.5 21.5 10.5 15 17 8 10z", ROSE],
    ["M11.5 20.5H21"],
  ],
  secrets: KEYHOLE,
  secret: KEYHOLE,
  explored: [
    ["M2.5 12c5-8.5 14-8.5 19 0-5 8.5-14 8.5-19 0z", WHITE],
    [circle(12, 12, 3.2), WATER],
  ],
  description: [["M5 3h14v18H5z", WHITE], ["M8.5 8h7M8.5 12h7M8.5 16h4"]],
  hole: [[HEXAGON], ["M9 9l6 6M15 9l-6 6"]],
  settings: [
    ["M3 6h18M3 12h18M3 18h18"],
    [circle(8, 6, 2.3) + circle(16, 12, 2.3) + circle(10, 18, 2.3), WHITE],
  ],
  undo: [["M8.5 4.5 3.5 9.5l5 5M3.5 9.5h11a5.5 5.5 0 0 1 0 11H10"]],
  redo: [["M15.5 4.5l5 5-5 5M20.5 9.5h-11a5.5 5.5 0 0 0 0 11H14"]],
  home: [
    [
      "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
    ],
  ],
  open: [["M3 19V5h6l2 2.5h8V11M3 19l3.5-8H22l-3.5 8z"]],
  save: [["M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6.5h8V20"]],
  share: [
    [
      "M10 14a4 4 0 0 0 5.7 0l3.5-3.5a4 4 0 0 0-5.7-5.7L12 6.3M14 10a4 4 0 0 0-5.7 0l-3.5 3.5a4 4 0 0 0 5.7 5.7l1.5-1.5",
    ],
  ],
  print: [["M7 8V3.5h10V8M7 17H3.5V8h17v9H17M7 13.5h10v7H7z"]],
  pdf: [["M12 3.5V15M7 10.5l5 5 5-5M4 20h16"]],
  closer: [["M12 5v14M5 12h14"]],
  farther: [["M5 12h14"]],
  whole: [["M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"]],
  previous: [["M15 5l-7 7 7 7"]],
  next: [["M9 5l7 7-7 7"]],
  close: [["M6 6l12 12M18 6 6 18"]],
  bin: [["M4 7h16M9 7V4h6v3M6 7l1 13.5h10L18 7M10 11v6M14 11v6"]],
  ground: [[HEXAGON, LEAF]],
  wall: [
    [HEXAGON],
    ["M2.5 11.5 7 3h10l4.5 8.5-2 1L15.7 5.3H8.3L4.5 12.5z", DARK],
  ],
  arrow: [["M3 18.5 14 7.5 11 4.5h9v9l-3-3L6 21.5z", "#e0705f"]],
  border: [
    [
      "M3 12l1.5-2.6M6 6.8l1.5-2.6h2M14.5 4.2h2L18 6.8M19.5 9.4 21 12l-1.5 2.6M18 17.2l-1.5 2.6h-2M9.5 19.8h-2L6 17.2M4.5 14.6 3 12",
    ],
  ],
  disc: [[circle(12, 12, 8.5), WHITE], ["M9.5 8h5.5l-4 8.5"]],
} satisfies Record<string, Part[]>;

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  const part = (
    tag: string,
    attributes: Record<string, string>,
  ): SVGElement => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(attributes))
      element.setAttribute(key, value);
    return element;
  };
  const svg = part("svg", {
    viewBox: "0 0 24 24",
    class: "icon",
    "aria-hidden": "true",
  });
  for (const [d, fill = "none"] of ICONS[name] as Part[])
    svg.append(part("path", { d, fill }));
  return svg;
}
