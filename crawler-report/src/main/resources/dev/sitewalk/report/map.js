// The site as rings of clicks and slices of sections. All lengths are shares of the outermost radius.
function layOutMap({sections, section, depth}) {
  const DEEPEST = 10, HOLE = 0.05, GOLDEN = 0.618034;
  const rings = 1 + Math.min(DEEPEST, depth.reduce((most, clicks) => Math.max(most, clicks), 1));
  const ringOf = dot => depth[dot] < 0 ? rings - 1 : Math.min(depth[dot], DEEPEST);
  const cells = sections.map(() => new Array(rings).fill(0));
  section.forEach((slice, dot) => cells[slice][ringOf(dot)]++);

  // Room grows more slowly than the number of pages, so that small sections and rings can be seen.
  const edges = (weights, from, to) => {
    const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
    return weights.reduce((all, weight) => [...all, all.at(-1) + (to - from) * weight / total], [from]);
  };
  const sizes = cells.map(cell => cell.slice(1).reduce((sum, count) => sum + count, 0));
  const angles = edges(sizes.map(size => size ** 0.6), -Math.PI / 2, 1.5 * Math.PI);
  const radii = [0, ...edges([...Array(rings - 1).keys()].map(ring => cells.reduce((sum, cell) => sum + cell[ring + 1], 1) ** 0.4), HOLE, 1)];

  const largest = Math.min(0.025, 0.65 / Math.sqrt(section.length));
  const placed = sections.map(() => new Array(rings).fill(0));
  const [x, y, size] = [0, 0, 0].map(() => new Float32Array(section.length));
  section.forEach((slice, dot) => {
    const ring = ringOf(dot), count = cells[slice][ring], place = placed[slice][ring]++;
    const [from, to] = ring ? angles.slice(slice, slice + 2) : [0, 2 * Math.PI];
    const inner = radii[ring] ** 2, outer = radii[ring + 1] ** 2;
    const angle = from + (to - from) * (place + 0.5) / count;
    const radius = ring || count > 1 ? Math.sqrt(inner + (outer - inner) * (0.08 + 0.84 * ((0.5 + place * GOLDEN) % 1))) : 0;
    x[dot] = radius * Math.cos(angle);
    y[dot] = radius * Math.sin(angle);
    size[dot] = Math.min(largest, 0.36 * Math.sqrt((to - from) * (outer - inner) / 2 / count));
  });
  return {angles, radii, sizes, x, y, size, deepest: DEEPEST};
}

if (byId('map')) {
  const {map, pair} = readData('comparison-data');
  const [canvas, slider, play] = ['map', 'budget', 'play'].map(byId);
  const layout = layOutMap(map);
  const states = new Uint8Array(map.depth.length);
  let centre, scale, ratio, palette;

  function drawFrame(pen) {
    pen.strokeStyle = colour('line');
    pen.beginPath();
    for (const radius of layout.radii.slice(1)) {
      pen.moveTo(radius * scale, 0);
      pen.arc(0, 0, radius * scale, 0, 2 * Math.PI);
    }
    for (const angle of layout.angles) {
      pen.moveTo(...[Math.cos, Math.sin].map(axis => axis(angle) * layout.radii[1] * scale));
      pen.lineTo(...[Math.cos, Math.sin].map(axis => axis(angle) * scale));
    }
    pen.stroke();
  }

  // Names run along the rim, and are left out where their slice has no room for them.
  function drawLabels(pen) {
    Object.assign(pen, {font: '12px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle', fillStyle: colour('muted')});
    map.sections.forEach((name, slice) => {
      const [from, to] = layout.angles.slice(slice, slice + 2), middle = (from + to) / 2;
      const room = Math.min(to - from, 0.9) * scale - 4;
      let text = name;
      while (text.length > 8 && pen.measureText(text).width > room) text = text.slice(0, -2) + '…';
      if (pen.measureText(text).width <= room) {
        const below = Math.sin(middle) > 0.2;
        pen.save();
        pen.rotate(middle + (below ? -1 : 1) * Math.PI / 2);
        pen.fillText(text, 0, (below ? 1 : -1) * (scale + 11));
        pen.restore();
      }
    });
    Object.assign(pen, {strokeStyle: colour('card'), lineWidth: 4, lineJoin: 'round', fillStyle: colour('text')});
    for (let ring = 1; ring < layout.radii.length - 1; ring++) {
      const label = [ring + (ring === layout.deepest ? '+' : ''), 0, -scale * (layout.radii[ring] + layout.radii[ring + 1]) / 2];
      pen.strokeText(...label);
      pen.fillText(...label);
    }
  }

  function drawDots(pen) {
    for (const state of [0, 3, 1, 2]) {
      pen.fillStyle = palette[state];
      for (let dot = 0; dot < states.length; dot++) {
        if (states[dot] !== state) continue;
        const radius = Math.max(state ? Math.min(1.5, 200 / Math.sqrt(states.length)) : 0.5, layout.size[dot] * scale), x = layout.x[dot] * scale, y = layout.y[dot] * scale;
        if (radius < 1.5) {
          pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        } else {
          pen.beginPath();
          pen.arc(x, y, radius, 0, 2 * Math.PI);
          pen.fill();
        }
      }
    }
  }

  function paint() {
    const fetches = slider.valueAsNumber, counts = [0, 0, 0, 0];
    for (let dot = 0; dot < states.length; dot++) {
      const first = map.first[dot], second = map.second[dot];
      states[dot] = (first && first <= fetches ? 1 : 0) + (second && second <= fetches ? 2 : 0);
      counts[states[dot]]++;
    }
    const pen = canvas.getContext('2d');
    pen.setTransform(ratio, 0, 0, ratio, centre * ratio, centre * ratio);
    pen.clearRect(-centre, -centre, 2 * centre, 2 * centre);
    pen.lineWidth = 1;
    drawFrame(pen);
    drawDots(pen);
    drawLabels(pen);
    byId('fetches').value = format(fetches) + (fetches === 1 ? ' fetch' : ' fetches');
    for (const cell of document.querySelectorAll('[data-count]')) cell.textContent = format(counts[cell.dataset.count]);
  }

  function fit() {
    centre = canvas.clientWidth / 2;
    scale = centre - 20;
    ratio = Math.max(2, devicePixelRatio);
    canvas.width = canvas.height = Math.round(2 * centre * ratio);
    palette = ['neither', ...pair, 'both'].map(colour);
    for (const swatch of document.querySelectorAll('[data-state]')) swatch.style.background = palette[swatch.dataset.state];
    paint();
  }

  let began = null;
  const stop = () => { began = null; play.textContent = 'Play'; };
  function advance(now) {
    if (began === null) return;
    // It starts slowly, since the first few hundred fetches show the most.
    const progress = Math.min(1, Math.max(0, now - began) / 9000);
    slider.value = Math.round(slider.max * progress ** 2);
    paint();
    if (progress < 1) requestAnimationFrame(advance); else stop();
  }
  play.addEventListener('click', () => {
    if (began !== null) return stop();
    began = performance.now();
    play.textContent = 'Pause';
    requestAnimationFrame(advance);
  });
  slider.addEventListener('input', () => { stop(); paint(); });
  canvas.addEventListener('pointermove', event => {
    const distance = dot => Math.hypot(layout.x[dot] * scale + centre - event.offsetX, layout.y[dot] * scale + centre - event.offsetY);
    let nearest = 0;
    for (let dot = 1; dot < states.length; dot++) if (distance(dot) < distance(nearest)) nearest = dot;
    const clicks = map.depth[nearest] < 0 ? 'only a seed leads to it' : `${map.depth[nearest]} clicks deep`;
    byId('pointed').textContent = distance(nearest) < 12 ? `${map.urls[nearest] ?? map.sections[map.section[nearest]]}, ${clicks}` : '';
  });
  drawAlways(fit);
  addEventListener('resize', fit);
}
