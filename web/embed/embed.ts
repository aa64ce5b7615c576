// The page for an iframe: embed/?widget=NAME&PARAMETER=value…
import { experimentNamed } from "../experiments/catalogue.ts";
import { attributesOf, unknownName } from "../experiments/experiment.ts";
import { messageOf } from "../runtime/input-error.ts";

const FORM_ENCODED = /%2B|=(?=.*%2[89])[\w*.+%-]*$|\+([-*/,]|%2F|%2C|%5E)|([-*/,]|%2F|%2C|%5E)\+/i;

/**
 * People type `x^2+y^2` into an address and mean a sum, while form encoders write a space as +. A + is a space in
 * a table and the names of its columns, and in a value that shows the second habit: it has %2B, or a + beside an operator or a comma,
 * or escaped brackets and no other mark left bare.
 */
function readQuery(query: string): Record<string, string> {
  const hasSpaces = (field: string) => /^\??(table|target|columns)=/.test(field) || FORM_ENCODED.test(field);
  const fields = query.split("&").map((field) => (hasSpaces(field) ? field : field.replaceAll("+", "%2B")));
  return Object.fromEntries(new URLSearchParams(fields.join("&")));
}

function createWidget({ widget = "", ...attributes }: Record<string, string>): HTMLElement {
  const experiment = experimentNamed(widget);
  document.title = `${experiment.title} · Optlab`;
  const element = document.createElement(`opt-${widget}`);
  // Only these become attributes: the address must not be able to set onclick or style.
  const known = attributesOf(experiment);
  for (const [name, value] of Object.entries(attributes)) {
    if (!known.includes(name)) throw unknownName(name, "parameter", name, known);
    element.setAttribute(name, value);
  }
  return element;
}

const main = document.querySelector("main") as HTMLElement;
try {
  main.append(createWidget(readQuery(location.search)));
} catch (error) {
  main.append(Object.assign(document.createElement("p"), { role: "alert", textContent: messageOf(error) }));
}

new ResizeObserver(() => {
  parent.postMessage({ type: "optlab:height", height: Math.ceil(main.getBoundingClientRect().height) }, "*");
}).observe(main);
