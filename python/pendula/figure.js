// The widget of notebook.py. It links every element that shows its figure, in a cell's output or in a layout, to Python.

const assignments = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name}=${value}`)
    .join("; ");

function initialize({ model }) {
  const id = model.get("_attributes")["data-figure"];
  /** What each element shows: the attribute `set` that would give it. */
  const shown = new WeakMap();
  const isOurs = (element) => element.dataset?.figure === id;

  function update(element) {
    const wanted = assignments(model.get("_set"));
    if ((shown.get(element) ?? element.getAttribute("set") ?? "") === wanted) return;
    shown.delete(element);
    element.removeAttribute("set"); // it may hold this value already, though a slider has moved since
    element.setAttribute("set", wanted);
  }

  const updateAll = () => document.querySelectorAll(`pendula-sim[data-figure="${id}"]`).forEach(update);

  /** An element that has loaded anew, as when it is scrolled back into a notebook, has the values of its attribute. */
  function loaded({ target }) {
    if (!isOurs(target)) return;
    shown.delete(target);
    update(target);
  }

  function moved({ target, detail }) {
    if (!isOurs(target)) return;
    shown.set(target, assignments(detail.set));
    model.set("_set", detail.set);
    model.save_changes();
  }

  // The element's events do not bubble, but they can be caught on their way down.
  const controller = new AbortController();
  const options = { capture: true, signal: controller.signal };
  document.addEventListener("ready", loaded, options);
  document.addEventListener("params", moved, options);
  model.on("change:_set", updateAll);
  updateAll();
  return () => controller.abort();
}

function render({ model, el }) {
  const element = document.createElement("pendula-sim");
  const attributes = { ...model.get("_attributes"), set: assignments(model.get("_set")) };
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  // The figure takes its theme from the colour of its text, and JupyterLab gives a widget none.
  el.style.color = "var(--jp-content-font-color1, inherit)";
  el.append(element);
}

export default { initialize, render };
