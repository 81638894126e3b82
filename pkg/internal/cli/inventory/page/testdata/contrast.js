// Returns each visible text whose contrast with its ground is below the 4.5 to 1 that WCAG asks for.
(() => {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((n) => (n / 255 <= 0.04045 ? n / 255 / 12.92 : ((n / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const groundOf = (e) => {
    const colour = getComputedStyle(e).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? groundOf(e.parentElement) : colour;
  };
  const faint = [];
  for (const e of document.body.querySelectorAll("*")) {
    const hasText = [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!hasText || !e.checkVisibility()) continue;
    const ink = getComputedStyle(e)[e instanceof SVGElement ? "fill" : "color"];
    const [darker, lighter] = [luminance(ink), luminance(groundOf(e))].sort((a, b) => a - b);
    const contrast = (lighter + 0.05) / (darker + 0.05);
    if (contrast < 4.5) faint.push(`${e.textContent}: ${contrast.toFixed(1)}`);
  }
  return faint;
})();
