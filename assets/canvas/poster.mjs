// Paints a sheet as a page of the zine, always black on paper, for a chat.

/**
 * @typedef {[picture: string, name: string, note: string]} Line
 * @typedef {object} Poster
 * @property {string} file
 * @property {boolean} shares Whether this is a phone whose share sheet takes files.
 * @property {string} game
 * @property {string} name
 * @property {string} role
 * @property {string} picture
 * @property {string | null} photo A JPEG in base64.
 * @property {[name: string, now: number, max: number | null] | null} health
 * @property {[label: string, value: string][]} scores
 * @property {[title: string, lines: Line[]][]} lists
 */

const [WIDTH, MARGIN, GAP, FACE] = [1080, 64, 20, 380];
const INNER = WIDTH - 2 * MARGIN;
const [PAPER, CARD, INK, MUTED] = ["#f3ead7", "#fbf6ea", "#1d1813", "#5d5344"];
const [MOST_SCORES, MOST_LISTS, MOST_LINES] = [18, 5, 16];
/** Room for all of those, and within what a phone's canvas allows. */
const TALLEST = 5000;

const display = (/** @type {number} */ size) => `700 ${size}px Display, Georgia, serif`;
const plain = (/** @type {number} */ size, weight = 500) =>
  `${weight} ${size}px system-ui, sans-serif`;

/** The page's accent as it is by day, whatever the theme. */
function accentByDay() {
  const probe = document.createElement("span");
  Object.assign(probe.style, { colorScheme: "light", color: "var(--accent)" });
  document.querySelector(".app")?.append(probe);
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color || INK;
}

/** @param {string} name */
async function outline(name) {
  const file = await (await fetch(`pictures/${name}.svg`)).text();
  return new Path2D(file.match(/ d="([^"]+)"/)?.[1]);
}

/** @param {string} jpeg */
async function decode(jpeg) {
  const image = Object.assign(new Image(), { src: `data:image/jpeg;base64,${jpeg}` });
  await image.decode();
  return image;
}

/** @param {number} height */
function blank(height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, WIDTH, height);
  return pen;
}

/** Works down the page. */
class Painter {
  pen = blank(TALLEST);
  accent = accentByDay();
  y = MARGIN;

  /**
   * One line, squeezed a little and then cut to fit.
   * @param {string} text
   * @param {[x: number, baseline: number, width: number]} place
   * @param {string} font
   * @param {CanvasTextAlign} align
   */
  write(text, [x, y, width], font, colour = INK, align = "left") {
    Object.assign(this.pen, { font, fillStyle: colour, textAlign: align });
    const letters = [...text].slice(0, 200);
    // What is short may be a number, which must be whole however narrow.
    while (letters.length > 16 && this.pen.measureText(letters.join("")).width > width * 1.3) {
      letters.splice(-2, 2, "…");
    }
    this.pen.fillText(letters.join(""), x, y, width);
  }

  /**
   * @param {string} text
   * @param {string} font
   * @param {number} width
   * @param {number} most The last line takes what is left.
   */
  wrap(text, font, width, most) {
    this.pen.font = font;
    /** @type {string[]} */
    const lines = [];
    for (const word of text.slice(0, 400).split(/\s+/).filter(Boolean)) {
      const longer = `${lines.at(-1)} ${word}`;
      const fits = lines.length >= most || this.pen.measureText(longer).width <= width;
      if (lines.length && fits) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  /** @param {[x: number, y: number, width: number, height: number]} place */
  box([x, y, width, height], shadow = 6) {
    this.pen.fillStyle = INK;
    this.pen.fillRect(x + shadow, y + shadow, width, height);
    this.pen.fillRect(x, y, width, height);
    this.pen.fillStyle = CARD;
    this.pen.fillRect(x + 4, y + 4, width - 8, height - 8);
  }

  /**
   * Dots that grow towards the right.
   * @param {[x: number, y: number, width: number, height: number]} place
   * @param {[first: number, last: number]} radii
   */
  halftone([left, top, width, height], [first, last]) {
    Object.assign(this.pen, { fillStyle: this.accent, globalAlpha: 0.3 });
    for (let y = 7; y < height; y += 14) {
      for (let x = y % 28 === 7 ? 7 : 14; x < width - 3; x += 14) {
        this.pen.beginPath();
        this.pen.arc(left + x, top + y, first + ((last - first) * x) / width, 0, 2 * Math.PI);
        this.pen.fill();
      }
    }
    this.pen.globalAlpha = 1;
  }

  /**
   * @param {Path2D} path On a square of 256.
   * @param {[x: number, y: number, side: number]} place
   */
  stamp(path, [x, y, side]) {
    this.pen.save();
    this.pen.transform(side / 256, 0, 0, side / 256, x, y);
    this.pen.fillStyle = INK;
    this.pen.fill(path);
    this.pen.restore();
  }

  /** @param {Poster} poster */
  async portrait({ photo, picture }) {
    const image = photo && (await decode(photo).catch(() => null));
    this.pen.save();
    this.pen.translate(MARGIN - 6, this.y + 8);
    this.pen.rotate(-0.035);
    this.box([0, 0, FACE, FACE], 10);
    if (image) this.pen.drawImage(image, 4, 4, FACE - 8, FACE - 8);
    else {
      this.halftone([4, 4, FACE - 8, FACE - 8], [5, 5]);
      this.stamp(await outline(picture), [30, 30, FACE - 60]);
    }
    this.pen.restore();
  }

  /** @param {Poster} poster */
  async head(poster) {
    const [x, width] = [MARGIN + FACE + 48, INNER - FACE - 48];
    this.halftone([WIDTH / 2, 0, WIDTH / 2, FACE + 2 * MARGIN - 16], [0, 3.4]);
    await this.portrait(poster);
    this.write(poster.game, [x, this.y + 26, width], display(34), this.accent);
    const size = poster.name.length > 22 ? 56 : 80;
    let y = this.y + 36;
    for (const line of this.wrap(poster.name, display(size), width, size > 56 ? 2 : 3)) {
      y += size * 0.98;
      this.write(line, [x, y, width], display(size));
    }
    y += 8;
    for (const line of this.wrap(poster.role, plain(32), width, 2)) {
      y += 40;
      this.write(line, [x, y, width], plain(32), MUTED);
    }
    if (poster.health) this.health(poster.health, x, this.y + FACE - 68, width);
    this.y += FACE + MARGIN - 16;
    this.pen.fillStyle = INK;
    for (const down of [0, 9]) this.pen.fillRect(0, this.y + down, WIDTH, 4);
    this.y += 48;
  }

  /**
   * @param {NonNullable<Poster["health"]>} health
   * @param {number} x
   * @param {number} y
   * @param {number} width
   */
  health([name, now, max], x, y, width) {
    this.box([x, y, width, 76]);
    const words = `${name} ${now}${max === null ? "" : `/${max}`}`;
    this.write(words, [x + 20, y + 52, max ? 300 : width - 40], plain(42, 800));
    const bar = 40 + Math.min(300, this.pen.measureText(words).width);
    if (!max || max < 0) return;
    // A notch for each point, while they can be counted.
    const notches = Math.min(max, 20);
    const step = (width - bar - 16) / notches;
    for (let nth = 0; nth < notches; nth++) {
      Object.assign(this.pen, {
        fillStyle: this.accent,
        globalAlpha: nth < (now * notches) / max ? 1 : 0.18,
      });
      this.pen.fillRect(x + bar + nth * step, y + 20, step - 3, 36);
    }
    this.pen.globalAlpha = 1;
  }

  /** @param {Poster["scores"]} scores */
  scores(scores) {
    const rows = Math.ceil(scores.length / 6);
    const across = Math.ceil(scores.length / rows);
    const width = (INNER - GAP * (across - 1)) / across;
    scores.forEach(([label, value], nth) => {
      const [x, y] = [MARGIN + (nth % across) * (width + GAP), Math.floor(nth / across) * 152];
      const [middle, top] = [x + width / 2, this.y + y];
      this.box([x, top, width, 128]);
      this.write(label, [middle, top + 40, width - 20], display(30), this.accent, "center");
      const font = plain(value.length > 4 ? 38 : 62, 800);
      this.write(value, [middle, top + 104, width - 20], font, INK, "center");
    });
    this.y += rows * 152;
  }

  /**
   * @param {string} title
   * @param {Line[]} all
   */
  async list(title, all) {
    const lines = all.length > MOST_LINES ? all.slice(0, MOST_LINES - 1) : all;
    const paths = await Promise.all(lines.map(([picture]) => outline(picture)));
    const heading = title[0].toUpperCase() + title.slice(1);
    this.write(heading, [MARGIN, this.y + 52, INNER], display(48), this.accent);
    this.pen.fillStyle = INK;
    this.pen.fillRect(MARGIN, this.y + 66, INNER, 4);
    const width = (INNER - GAP) / 2;
    /** @type {(nth: number) => [number, number]} */
    const at = (nth) => [MARGIN + (nth % 2) * (width + GAP), this.y + 88 + (nth >> 1) * 76];
    lines.forEach(([, name, note], nth) => {
      const [x, y] = at(nth);
      this.stamp(paths[nth], [x, y, 60]);
      // Dice stand beside a name, and words under it.
      const [isShort, room] = [note.length <= 8, width - 84];
      const forName = note && isShort ? room - 130 : room;
      this.write(name, [x + 76, y + (isShort ? 42 : 28), forName], plain(34, 600));
      if (isShort)
        this.write(note, [x + width - 16, y + 42, 118], plain(36, 800), this.accent, "right");
      else this.write(note, [x + 76, y + 60, room], plain(26, 700), this.accent);
    });
    const more = all.length - lines.length;
    const [x, y] = at(lines.length);
    if (more) this.write(`and ${more} more`, [x, y + 42, width], plain(34), MUTED);
    this.y += 92 + Math.ceil(lines.length / 2) * 76;
  }
}

/** @param {Poster} poster */
export async function paint(poster) {
  await document.fonts.load(display(40)).catch(console.warn);
  const painter = new Painter();
  await painter.head(poster);
  painter.scores(poster.scores.slice(0, MOST_SCORES));
  const lists = poster.lists.filter(([, lines]) => lines.length);
  for (const [title, lines] of lists.slice(0, MOST_LISTS)) await painter.list(title, lines);
  const foot = painter.y + 48;
  // The pictures' licence asks for a credit wherever they go.
  const credit = "Pictures: game-icons.net, CC BY 3.0";
  painter.write(credit, [MARGIN, foot, INNER], plain(22), MUTED);
  painter.write("Hackpack", [WIDTH - MARGIN, foot, INNER], display(36), INK, "right");
  const page = blank(foot + 48);
  page.drawImage(painter.pen.canvas, 0, 0);
  return page.canvas;
}
