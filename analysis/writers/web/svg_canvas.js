// Chart.js draws only on a canvas. This stands in for one and writes down what is drawn as SVG, for saving and
// printing. It has the part of the 2D context that these charts use.
"use strict";

class SvgCanvas {
  static clips = 0; // their ids must differ between the drawings of one page
  static stateKeys = [
    "fillStyle",
    "strokeStyle",
    "lineWidth",
    "font",
    "textAlign",
    "textBaseline",
    "dash",
    "matrix",
    "group",
  ];

  constructor(width, height) {
    Object.assign(this, { width, height, canvas: this, stack: [], path: "", dash: [], matrix: new DOMMatrix() });
    Object.assign(this, { fillStyle: "#000", strokeStyle: "#000", lineWidth: 1, textAlign: "left" });
    this.ruler = document.createElement("canvas").getContext("2d");
    this.svg = this.group = this.add(null, "svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  }

  add(parent, tag, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    parent?.append(element);
    return element;
  }

  // Drawing programs understand a plain colour with an opacity better than one with alpha.
  paint(property, style) {
    this.ruler.fillStyle = style;
    const parts = /^rgba\((.*), (.*)\)$/.exec(this.ruler.fillStyle);
    return parts
      ? { [property]: `rgb(${parts[1]})`, [`${property}-opacity`]: parts[2] }
      : { [property]: this.ruler.fillStyle };
  }

  getContext() {
    return this;
  }
  save() {
    this.stack.push(Object.fromEntries(SvgCanvas.stateKeys.map((key) => [key, this[key]])));
  }
  restore() {
    Object.assign(this, this.stack.pop());
  }
  setLineDash(dash) {
    this.dash = dash;
  }

  resetTransform() {
    this.matrix = new DOMMatrix();
  }
  setTransform(...numbers) {
    this.matrix = new DOMMatrix(numbers);
  }
  translate(x, y) {
    this.matrix = this.matrix.translate(x, y);
  }
  rotate(radians) {
    this.matrix = this.matrix.rotate((radians * 180) / Math.PI);
  }

  place(x, y) {
    const point = this.matrix.transformPoint({ x, y });
    return `${point.x.toFixed(2)} ${point.y.toFixed(2)}`;
  }

  outline(x, y, width, height) {
    const corners = [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ];
    return `M${corners.map((corner) => this.place(...corner)).join("L")}Z`;
  }

  beginPath() {
    this.path = "";
  }
  closePath() {
    this.path += this.path && "Z";
  }
  moveTo(x, y) {
    this.path += `M${this.place(x, y)}`;
  }
  lineTo(x, y) {
    this.path += `${this.path ? "L" : "M"}${this.place(x, y)}`;
  }
  rect(...box) {
    this.path += this.outline(...box);
  }

  // In two halves, since one SVG arc cannot be a whole circle.
  arc(x, y, radius, start, end, anticlockwise = false) {
    const turn = 2 * Math.PI;
    let sweep = anticlockwise ? start - end : end - start;
    sweep = (sweep >= turn ? turn : ((sweep % turn) + turn) % turn) * (anticlockwise ? -1 : 1);
    const at = (share) => [x + radius * Math.cos(start + sweep * share), y + radius * Math.sin(start + sweep * share)];
    this.lineTo(...at(0));
    for (const share of [0.5, 1])
      this.path += `A${radius} ${radius} 0 0 ${anticlockwise ? 0 : 1} ${this.place(...at(share))}`;
  }

  clearRect() {
    this.svg.replaceChildren();
  }
  fillRect(...box) {
    this.add(this.group, "path", { d: this.outline(...box), ...this.paint("fill", this.fillStyle) });
  }

  fill(rule = "nonzero") {
    if (this.path)
      this.add(this.group, "path", { d: this.path, "fill-rule": rule, ...this.paint("fill", this.fillStyle) });
  }

  strokeRect(...box) {
    this.strokePath(this.outline(...box));
  }
  stroke() {
    this.strokePath(this.path);
  }

  strokePath(d) {
    const pen = { "stroke-width": this.lineWidth, "stroke-dasharray": this.dash.join(" ") || "none" };
    if (d) this.add(this.group, "path", { d, fill: "none", ...pen, ...this.paint("stroke", this.strokeStyle) });
  }

  clip() {
    const id = `clip${SvgCanvas.clips++}`;
    this.add(this.add(this.svg, "clipPath", { id }), "path", { d: this.path });
    this.group = this.add(this.group, "g", { "clip-path": `url(#${id})` });
  }

  measureText(text) {
    this.ruler.font = this.font;
    return this.ruler.measureText(text);
  }

  fillText(text, x, y) {
    const [, bold, size, family] = /(bold )?([\d.]+)px (.*)$/.exec(this.font);
    const drop = { top: 0.8, middle: 0.35, bottom: -0.2 }[this.textBaseline] ?? 0;
    this.add(this.group, "text", {
      transform: this.matrix.translate(x, y + drop * size).toString(),
      "text-anchor": { center: "middle", right: "end", end: "end" }[this.textAlign] ?? "start",
      "font-family": family,
      "font-size": size,
      "font-weight": bold ? "bold" : "normal",
      ...this.paint("fill", this.fillStyle),
    }).textContent = text;
  }
}
