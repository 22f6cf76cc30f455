// WCAG's ratio, over all visible text.
(() => {
  const luminance = (color) => {
    const [r, g, b] = color.match(/[\d.]+/g).map((v) => v / 255).map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => ((color) => color === "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : color)(getComputedStyle(e).backgroundColor);
  return Math.min(...[...document.querySelectorAll("main *")].filter((e) => e.firstChild?.nodeType === Node.TEXT_NODE && e.checkVisibility())
    .map((e) => luminance(getComputedStyle(e).color) / luminance(behind(e))).map((ratio) => Math.max(ratio, 1 / ratio)));
})()
