[...document.querySelectorAll(".timeline text")]
  .filter((label) => label.checkVisibility())
  .filter((label, i, labels) => i > 0 && labels[i - 1].getBoundingClientRect().right + 4 > label.getBoundingClientRect().left)
  .map((label) => label.textContent)
