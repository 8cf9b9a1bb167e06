// Building the page. Text always goes in as text, never as markup.
export const $ = (id) => document.getElementById(id);
export const words = JSON.parse($("words").textContent);
export const language = document.documentElement.lang;

export function say(template, facts = {}) {
  const form = typeof template === "string" ? template : template[new Intl.PluralRules(language).select(facts.count)];
  return form.replace(/%\((\w+)\)s/g, (_, name) => facts[name]);
}

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function show(visibility) {
  for (const [id, visible] of Object.entries(visibility)) $(id).hidden = !visible;
}

export function notify(text) {
  $("notice").textContent = text;
  show({ notice: text });
}

export function tile(halves, crosswise = false) {
  const drawn = make("span", { className: crosswise ? "tile crosswise" : "tile", role: "img" });
  drawn.ariaLabel = halves.join("-") + (crosswise ? `, ${words.matador}` : "");
  for (const half of halves) {
    const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    use.setAttribute("href", `#pips-${half}`);
    svg.append(use);
    drawn.append(svg);
  }
  return drawn;
}

export const nameOf = (seat) => seat.name ?? (seat.joined ? words.guest : words.openSeat);

/** An event handler that runs once at a time, and shows a refusal in the service's own words. */
export function action(work) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    notify("");
    try {
      await work(event);
    } catch (error) {
      if (error.name !== "AbortError") notify(error.message);
    } finally {
      busy = false;
    }
  };
}
