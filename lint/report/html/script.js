"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// ---- filters ----

// With no more findings than this, a filter or the printer opens the folds that hold them.
const fewFindings = 100;

function addFilters(form) {
  const section = form.closest(".findings");
  const { text, roots, area, host, shown, clear } = form.elements;
  const findings = all(".finding", section).map((element) => ({
    element,
    visible: true,
    root: element.classList.contains("depth0"),
    severity: [element.dataset.severity],
    area: [element.dataset.area],
    host: element.dataset.hosts.split("\n"),
  }));
  const folds = all(".fold", section);
  const untouched = JSON.stringify(valuesOf(form));
  const apply = () => {
    const words = text.value.toLowerCase().split(/\s+/).filter(Boolean);
    const severities = new FormData(form).getAll("severity");
    const [inArea, onHost, rootsOnly] = [area.value, host.value, roots.checked];
    const tests = Object.entries({
      severity: (f) => severities.includes(f.severity[0]),
      area: (f) => !inArea || f.area.includes(inArea),
      host: (f) => !onHost || f.host.includes(onHost),
      roots: (f) => !rootsOnly || f.root,
      text: (f) => words.every((word) => (f.content ??= textOf(f.element).toLowerCase()).includes(word)),
    });
    const counts = { severity: new Map(), area: new Map(), host: new Map() };
    let visible = 0;
    for (const f of findings) {
      const failed = tests.filter(([, test]) => !test(f)).map(([name]) => name);
      // A choice's count is what choosing it would show, so its own filter is left out.
      for (const name in counts) {
        if (failed.every((other) => other === name)) f[name].forEach((value) => countIn(counts[name], value));
      }
      if (f.visible !== !failed.length) f.element.hidden = !(f.visible = !failed.length);
      visible += f.visible;
    }
    for (const box of all("[name=severity]", form)) setText(box.nextElementSibling, counts.severity.get(box.value) ?? 0);
    for (const select of [area, host]) {
      for (const option of [...select.options].slice(1)) setText(option, `${option.value} (${counts[select.name].get(option.value) ?? 0})`);
    }
    clear.disabled = JSON.stringify(valuesOf(form)) === untouched;
    filterFolds(folds, findings, !clear.disabled, visible <= fewFindings);
    shown.textContent = `${visible} of ${findings.length}`;
    section.querySelector(".empty").hidden = visible > 0;
  };
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  clear.addEventListener("click", () => {
    clearFilters(form);
    text.focus({ preventScroll: true });
    remember();
  });
  section.querySelector(".list").addEventListener("focusin", (event) => uncover(event.target));
  form.hidden = false;
  apply();
}

const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#34;": '"', "&#39;": "'", "&#43;": "+" };

// textOf also reads a body that is still packed, in which the bundle's text has only those entities.
function textOf(finding) {
  const packed = finding.querySelector("noscript")?.textContent;
  if (!packed) return finding.textContent;
  return `${finding.firstElementChild.textContent} ${packed.replace(/<[^>]*>/g, "").replace(/&[#\w]+;/g, (entity) => entities[entity])}`;
}

const countIn = (counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1);

function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

// filterFolds says how many findings in each fold fit. What a filter has opened is closed again after it.
function filterFolds(folds, findings, filtered, few) {
  const counts = new Map();
  for (const f of filtered ? findings : []) {
    for (let fold = f.element.parentElement; f.visible && fold.tagName === "DETAILS"; fold = fold.parentElement) countIn(counts, fold);
  }
  for (const fold of folds) {
    const count = counts.get(fold) ?? 0;
    fold.hidden = filtered && count === 0;
    setText(fold.firstElementChild.lastElementChild, filtered ? `· ${count} found` : "");
    const found = fold.classList.contains("found");
    if (count > 0 && few ? !fold.open : found) fold.open = fold.classList.toggle("found", count > 0 && few);
  }
}

const fieldsOf = (form) => all("input, select", form);
const stateOf = (field) => (field.type === "checkbox" ? "checked" : "value");
const valuesOf = (form) => fieldsOf(form).map((field) => field[stateOf(field)]);

function setFilters(form, values) {
  fieldsOf(form).forEach((field, i) => (field[stateOf(field)] = values[i]));
  form.dispatchEvent(new Event("input"));
}

function clearFilters(form) {
  form.reset();
  form.dispatchEvent(new Event("input"));
}

// uncover scrolls an element out from under the bar of filters.
function uncover(element) {
  const bar = element.closest(".list")?.parentElement.querySelector(".filters");
  const covered = bar ? bar.getBoundingClientRect().bottom - element.getBoundingClientRect().top : 0;
  if (covered > 0) scrollBy(0, -covered);
}

// searchBoxInView returns that of the report which fills most of the window.
function searchBoxInView() {
  const height = (report) => {
    const { top, bottom } = report.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const reports = all(".report").filter((report) => !report.closest(".member:not([open])"));
  return reports.sort((a, b) => height(b) - height(a))[0]?.querySelector("input[type=search]");
}

// ---- history ----

const [forms, details] = [all(".filters"), all("details")];

// remember keeps in the present entry of the history what Back must bring again.
function remember() {
  const open = details.flatMap((d, i) => (d.open ? [i] : []));
  history.replaceState({ top: scrollY, filters: forms.map(valuesOf), details: details.length, open }, "");
}

function arrive() {
  const { state } = history;
  // The file may have been written anew since.
  if (state?.details !== details.length || state.filters.length !== forms.length) return reveal(location.hash);
  forms.forEach((form, i) => setFilters(form, state.filters[i]));
  const open = new Set(state.open);
  details.forEach((d, i) => (d.open = open.has(i)));
  scrollTo(0, state.top);
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.hidden) clearFilters(target.closest(".findings").querySelector(".filters"));
  for (let around = target; around; around = around.parentElement) {
    if (around.tagName === "DETAILS") around.open = true;
  }
  target.scrollIntoView();
  uncover(target);
}

// ---- the rest ----

// addRowsButton is for a table of which the style sheet shows only the first rows.
function addRowsButton(table) {
  const button = document.createElement("button");
  button.className = "all-rows";
  button.textContent = `Show all ${table.tBodies[0].rows.length} rows`;
  button.addEventListener("click", () => {
    table.classList.add("whole");
    button.remove();
  });
  table.after(button);
}

// unpack makes a finding ready to be seen.
function unpack(finding) {
  const packed = finding.querySelector("noscript");
  if (packed) packed.outerHTML = packed.textContent;
  all(".command", finding).forEach(addCopyButton);
}

function addCopyButton(command) {
  if (command.querySelector("button")) return;
  const code = command.querySelector("code");
  const button = document.createElement("button");
  button.textContent = "Copy";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  command.append(button);
}

// The style sheet prints closed parts too, but only in the newest browsers. The folds of a large report stay as they are: they could fill a thousand pages.
function openForPrinting() {
  const small = document.getElementsByClassName("finding").length <= fewFindings;
  const closed = details.filter((d) => !d.open && (small || !d.closest(".fold:not([open])")));
  closed.filter((d) => d.matches(".finding")).forEach(unpack);
  closed.forEach((d) => (d.open = true));
  addEventListener("afterprint", () => closed.forEach((d) => (d.open = false)), { once: true });
}

forms.forEach(addFilters);
all(".stacks:not(.tally)").filter((table) => table.tBodies[0].rows.length > 50).forEach(addRowsButton);
all(".hero .command").forEach(addCopyButton);
document.addEventListener("toggle", ({ target }) => target.matches(".finding") && unpack(target), true);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link) {
    remember();
    reveal(link.hash);
  } else if (getSelection().isCollapsed) {
    event.target.closest(".context")?.classList.toggle("whole");
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input[type=search], select")) return;
  const box = searchBoxInView();
  if (box) {
    event.preventDefault();
    box.focus();
  }
});
history.scrollRestoration = "manual";
for (const name of ["change", "scrollend", "beforeunload"]) addEventListener(name, remember);
addEventListener("popstate", arrive);
addEventListener("beforeprint", openForPrinting);
arrive();
