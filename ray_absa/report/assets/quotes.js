// The quotes: choose a subject, narrow it, search, read, and save the selection.

const PAGE_SIZE = 25;
const DAY_MILLISECONDS = 86_400_000;
const AXES = ["group", "period", "level", "language"];
const FILTERS = ["subject", "verdict", ...AXES];
const NO_FILTERS = { group: null, period: null, level: null, language: null, words: [] };
const { reviews, passages, mentions } = data;
const section = document.getElementById("quotes");
const form = section.querySelector("form");
const list = section.querySelector("ol");
const moreButton = document.getElementById("more");
let selection = [];

function readForm() {
  const chosen = {};
  for (const name of FILTERS) {
    const value = form.elements[name]?.value ?? "";
    chosen[name] = value === "" ? null : +value;
  }
  chosen.verdict ??= ANY;
  chosen.words = form.elements.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  return chosen;
}

/** Returns the quotes that the form selects. A quote is a passage with its matching mentions. */
function select(chosen) {
  const quotes = new Map();
  mentions.subject.forEach((subject, mention) => {
    if (subject !== chosen.subject) return;
    if (chosen.verdict !== ANY && mentions.verdict[mention] !== chosen.verdict) return;
    const passage = mentions.passage[mention];
    const review = passages.review[passage];
    const differs = (axis) => chosen[axis] !== null && reviews[axis][review] !== chosen[axis];
    if (AXES.some(differs)) return;
    if (chosen.words.length) {
      const text = `${passages.text[passage]} ${reviews.id[review]}`.toLowerCase();
      if (!chosen.words.every((word) => text.includes(word))) return;
    }
    if (!quotes.has(passage)) quotes.set(passage, { passage, review, mentions: [], strength: 0 });
    const quote = quotes.get(passage);
    quote.mentions.push(mention);
    quote.strength = Math.max(quote.strength, mentions.strength[mention]);
  });
  const newest = (a, b) => reviews.day[b.review] - reviews.day[a.review];
  const clearest = (a, b) => b.strength - a.strength;
  return [...quotes.values()].sort(form.elements.order?.value === "newest" ? newest : clearest);
}

/** Returns a mention's term and phrase as spans of code points. An absent one is empty. */
function spansOf(mention) {
  const [termStart, termEnd, phraseStart, phraseEnd] = mentions.marks.slice(4 * mention, 4 * mention + 4);
  return { term: [termStart, termEnd], phrase: [phraseStart, phraseEnd] };
}

function polarityOf(quote) {
  const found = new Set(quote.mentions.map((mention) => POLARITIES[mentions.polarity[mention]]));
  if (found.size > 1) found.delete("neutral");
  return found.size > 1 ? "mixed" : [...found][0];
}

function labelsOf(review) {
  const day = reviews.day[review];
  return {
    id: reviews.id[review],
    group: data.groups[reviews.group[review]] ?? reviews.otherGroup[review],
    date: day ? new Date(day * DAY_MILLISECONDS).toISOString().slice(0, 10) : "",
    rating: reviews.rating[review] ?? "",
    language: data.languages[reviews.language[review]],
  };
}

function markedText(quote) {
  const characters = [...passages.text[quote.passage]];
  const classes = characters.map(() => new Set());
  for (const mention of quote.mentions) {
    const { term, phrase } = spansOf(mention);
    const polarity = POLARITIES[mentions.polarity[mention]];
    for (let at = term[0]; at < term[1]; at++) classes[at].add("term");
    for (let at = phrase[0]; at < phrase[1]; at++) classes[at].add("phrase").add(polarity);
  }
  const runs = [];
  characters.forEach((character, at) => {
    const className = [...classes[at]].join(" ");
    if (runs.at(-1)?.className === className) runs.at(-1).text += character;
    else runs.push({ className, text: character });
  });
  return runs.map(({ className, text }) => (className ? element("mark", className, text) : text));
}

function showMore() {
  for (const quote of selection.slice(list.children.length, list.children.length + PAGE_SIZE)) {
    const { id, group, date, rating, language } = labelsOf(quote.review);
    const labels = [id, group, date, rating === "" ? "" : `rated ${rating}`].filter(Boolean);
    if (data.languages.length > 1) labels.push(language);
    const text = element("q", polarityOf(quote), ...markedText(quote));
    text.dir = "auto";
    const source = element("small", "", ...labels.map((label) => element("span", "", label)));
    list.append(element("li", "", text, source));
  }
  const left = selection.length - list.children.length;
  moreButton.hidden = !left;
  moreButton.textContent = `Show more (${number(left)} left)`;
}

const countReviews = (quotes) => new Set(quotes.map(({ review }) => review)).size;

function describeSelection(chosen) {
  const held = countReviews(selection);
  const found = `${counted(held, "review")}, with ${counted(selection.length, "quote")}`;
  const exact = chosen.words.length ? null : exactCount(chosen.subject, chosen.verdict, chosen);
  if (data.isComplete || exact === held) return `${found}.`;
  if (exact !== null) return `${counted(exact, "review")}. Here is a fair sample of ${found}.`;
  const sampled = countReviews(select({ ...chosen, ...NO_FILTERS }));
  const total = exactCount(chosen.subject, chosen.verdict);
  if (sampled === total) return `${found}.`;
  return `${found}, in a fair sample of ${number(sampled)} of ${counted(total, "review")}.`;
}

function update() {
  const chosen = readForm();
  selection = select(chosen);
  document.getElementById("selected").textContent = describeSelection(chosen);
  document.getElementById("save").disabled = !selection.length;
  const described = [...form.querySelectorAll("select:not([name=order])")]
    .filter(({ value }) => value !== "")
    .map((select) => select.selectedOptions[0].text);
  document.getElementById("chosen").textContent = [...described, ...chosen.words].join(" · ");
  list.replaceChildren();
  showMore();

  const figure = section.querySelector("figure");
  if (figure) drawTrend(figure, chosen.subject, chosen.verdict, chosen.group, byGroup?.checked);
}

/** An apostrophe tells a spreadsheet that what follows is not a formula. */
function csvCell(value) {
  const isFormula = typeof value === "string" && /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(value);
  return `"${(isFormula ? `'${value}` : String(value)).replaceAll('"', '""')}"`;
}

function save() {
  const subject = data.subjects[readForm().subject].name;
  const header = ["id", "group", "date", "rating", "language", "subject", "polarity", "term", "phrase", "sentence"];
  const rows = selection.map((quote) => {
    const text = passages.text[quote.passage];
    const words = (kind) => {
      const spans = quote.mentions.map((mention) => spansOf(mention)[kind]);
      const found = spans.map((span) => [...text].slice(...span).join(""));
      return [...new Set(found.filter(Boolean))].join("; ");
    };
    const labels = Object.values(labelsOf(quote.review));
    return [...labels, subject, polarityOf(quote), words("term"), words("phrase"), text];
  });
  const lines = [header, ...rows].map((row) => `${row.map(csvCell).join(",")}\r\n`);
  const link = element("a");
  // Without the byte order mark, Excel does not read UTF-8.
  link.href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  link.download = "quotes.csv";
  link.click();
}

function choose(values) {
  form.reset();
  for (const [name, value] of Object.entries(values)) {
    if (form.elements[name]) form.elements[name].value = value;
  }
  section.classList.add("in-use");
  update();
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-subject]");
  if (link) choose(link.dataset);
});
form.addEventListener("input", ({ target }) => {
  const { subject, verdict } = readForm();
  // A problem has no praise, so a verdict that was chosen for another subject may select nothing.
  if (target.name === "subject" && !exactCount(subject, verdict)) form.elements.verdict.value = "";
  section.classList.add("in-use");
  update();
});
form.addEventListener("submit", (event) => event.preventDefault());
moreButton.addEventListener("click", showMore);
document.getElementById("save").addEventListener("click", save);
update();
