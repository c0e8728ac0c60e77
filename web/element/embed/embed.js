// Shows the share link of this page's fragment. The query gives the element's attributes, as in `?loop&theme=dark`.
const figure = document.createElement("pendula-sim");
const query = new URLSearchParams(location.search);
figure.setAttribute("autoplay", "");
figure.setAttribute("height", "100vh");
for (const name of customElements.get("pendula-sim").observedAttributes ?? []) {
  if (query.has(name) && !["src", "scenario", "workbench"].includes(name)) figure.setAttribute(name, query.get(name));
}
// The page behind the figure, and so the link under it, has the figure's theme.
document.documentElement.style.colorScheme = /^(light|dark)$/i.exec(query.get("theme"))?.[0] ?? "light dark";
// Without a field, the link was cut short, and the element says so.
const follow = () => figure.setAttribute("src", location.hash.includes("=") ? location.hash : "#pendula");
addEventListener("hashchange", follow);
follow();
document.body.style.margin = "0";
document.body.append(figure);
