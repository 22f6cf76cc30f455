"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// ---- filters ----

function addFilters(form) {
  const section = form.closest(".findings");
  const { text, roots, area, host, shown, clear } = form.elements;
  const findings = all(".finding", section).map((element) => ({
    element,
    content: element.textContent.toLowerCase(),
    severity: [element.dataset.severity],
    area: [element.dataset.area],
    host: element.dataset.hosts.split("\n"),
  }));
  const untouched = JSON.stringify(valuesOf(form));
  const apply = () => {
    const words = text.value.toLowerCase().split(/\s+/);
    const severities = new FormData(form).getAll("severity");
    const tests = Object.entries({
      severity: (f) => severities.includes(f.severity[0]),
      area: (f) => !area.value || f.area.includes(area.value),
      host: (f) => !host.value || f.host.includes(host.value),
      roots: (f) => !roots.checked || f.element.classList.contains("depth0"),
      text: (f) => words.every((word) => f.content.includes(word)),
    });
    // A choice's count is what choosing it would show, so its own filter is left out.
    const passing = (but) => findings.filter((f) => tests.every(([name, test]) => name === but || test(f)));
    const counter = (name) => {
      const rest = passing(name);
      return (value) => rest.filter((f) => f[name].includes(value)).length;
    };
    const ofSeverity = counter("severity");
    for (const box of all("[name=severity]", form)) box.nextElementSibling.textContent = ofSeverity(box.value);
    for (const select of [area, host]) {
      const of = counter(select.name);
      for (const option of [...select.options].slice(1)) option.textContent = `${option.value} (${of(option.value)})`;
    }
    const visible = new Set(passing());
    for (const f of findings) f.element.hidden = !visible.has(f);
    shown.textContent = `${visible.size} of ${findings.length}`;
    section.querySelector(".empty").hidden = visible.size > 0;
    clear.disabled = JSON.stringify(valuesOf(form)) === untouched;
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

// remember keeps in the present entry of the history what Back must bring again.
function remember() {
  history.replaceState({ top: scrollY, filters: all(".filters").map(valuesOf), open: all("details").map((d) => d.open) }, "");
}

function arrive() {
  const { state } = history;
  const [forms, details] = [all(".filters"), all("details")];
  // The file may have been written anew since.
  if (state?.open.length !== details.length || state.filters.length !== forms.length) return reveal(location.hash);
  forms.forEach((form, i) => setFilters(form, state.filters[i]));
  details.forEach((d, i) => (d.open = state.open[i]));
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

function addCopyButton(command) {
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

// The style sheet prints closed parts too, but only in the newest browsers.
function openForPrinting() {
  const closed = all("details:not([open])");
  closed.forEach((d) => (d.open = true));
  addEventListener("afterprint", () => closed.forEach((d) => (d.open = false)), { once: true });
}

all(".filters").forEach(addFilters);
all(".command").forEach(addCopyButton);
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
