"use strict";

// elements.js has the few ways in which the script makes elements. A string always becomes a text node, never markup.

/** Makes an element. The tag may have classes, as in "span.flag.warn". Children that are empty or false are left out. */
function element(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  if (classes.length > 0) made.className = classes.join(" ");
  for (const child of children.flat(Infinity)) {
    if (child) made.append(child);
  }
  return made;
}

function button(tag, label, onPress) {
  const made = element(tag, label);
  made.type = "button";
  made.addEventListener("click", onPress);
  return made;
}

/** Makes a link that opens the details of a source, a tenant, a namespace or a reader. */
function link(thing) {
  const made = element("a", thing.name);
  made.href = "#" + thing.anchor;
  return made;
}

function contentOf(original) {
  return [...original.cloneNode(true).childNodes];
}

const digits = new Intl.NumberFormat("en");

/** Words a number of things, as in "1 copy" or "2,000 copies". */
function count(n, one, many = one + "s") {
  return `${digits.format(n)} ${n === 1 ? one : many}`;
}

function separated(nodes, separator) {
  return nodes.flatMap((node, i) => (i > 0 ? [separator, node] : [node]));
}

/** Lists the first few items, with a button for the rest. Paper has no buttons, so it gets them all. */
function few(items, draw, view) {
  const shown = view.onPaper || items.length <= 4 ? items.length : 3;
  const drawAll = (some) => some.map((item) => element("li", draw(item)));
  const list = element("ul.few", drawAll(items.slice(0, shown)));
  if (shown === items.length) return list;
  const more = button("button.more", `and ${digits.format(items.length - shown)} more`, () => {
    const rest = drawAll(items.slice(shown));
    list.lastElementChild.replaceWith(...rest);
    rest[0].querySelector("a").focus();
  });
  list.append(element("li", more));
  return list;
}
