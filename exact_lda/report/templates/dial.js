{
  const dial = document.currentScript.parentElement;
  const state = JSON.parse(dial.dataset.state);
  const colours = JSON.parse(dial.dataset.colours);
  const slider = dial.querySelector("input");
  const plot = dial.querySelector(".plot");
  const layer = plot.insertBefore(document.createElementNS(plot.namespaceURI, "g"), plot.firstChild);
  const outputs = (name) => dial.querySelectorAll(`output[name="${name}"]`);
  const show = (output, value) => { output.value = Number.isNaN(value) ? "undefined" : value.toPrecision(4); };
  const form = ([a, b, c, d], [x, y]) => a * x * x + b * x * y + c * x * y + d * y * y;

  const draw = (d, colour, width) => {
    const path = layer.appendChild(document.createElementNS(plot.namespaceURI, "path"));
    const attributes = { d, stroke: colour, "stroke-width": width, "stroke-linecap": "round" };
    Object.entries(attributes).forEach(([name, value]) => path.setAttribute(name, value));
  };

  const project = (w) => {
    const [x0, y0] = state.centre;
    const along = (t) => `${x0 + t * w[0]} ${y0 + t * w[1] * state.stretch}`;
    const reach = 1000 / Math.hypot(w[0], w[1] * state.stretch);
    layer.replaceChildren();
    draw(`M${along(-reach)}L${along(reach)}`, "#222", 0.8);
    state.clouds.forEach((cloud, c) => cloud.forEach(([x, y]) => {
      const foot = along((x - x0) * w[0] + (y - y0) / state.stretch * w[1]);
      draw(`M${x} ${y}L${foot}`, `#${colours[c % colours.length]}`, 0.3);
      draw(`M${foot}h0`, `#${colours[c % colours.length]}`, 3);
    }));
  };

  const turn = () => {
    const radians = slider.valueAsNumber * Math.PI / 180;
    const w = [Math.cos(radians), Math.sin(radians)].map((part) => Math.abs(part) < 1e-15 ? 0 : part);
    project(w);
    outputs("angle")[0].value = `${slider.valueAsNumber.toFixed(1)}°`;
    outputs("mean").forEach((output, c) => show(output, state.means[c][0] * w[0] + state.means[c][1] * w[1]));
    show(outputs("spread")[0], form(state.within, w));
    show(outputs("score")[0], form(state.between, w) / form(state.within, w));
  };

  const reset = () => { slider.value = state.best; turn(); };
  slider.addEventListener("input", turn);
  dial.querySelector("button").addEventListener("click", reset);
  reset();
}
