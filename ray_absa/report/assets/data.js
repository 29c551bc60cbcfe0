// The page's data, as page_data.py writes it, and what the other scripts share.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const [NEGATIVE, NEUTRAL, POSITIVE, ANY] = [0, 1, 2, 3];
const [READ, OVERALL, OPINIONS] = [0, 1, 2];
const POLARITIES = ["negative", "neutral", "positive"];

const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(share > 0 && share < 0.095 ? 1 : 0)}%`;
}

/** Makes an element. Strings become text nodes, so review text is never read as HTML. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Returns the exact number of reviews, or null if the page has no table for these filters. */
function exactCount(subject, verdict, { group = null, period = null, level = null, language = null } = {}) {
  const counts = data.counts[subject][verdict];
  if (!counts) return 0;
  if (language !== null) return (group ?? period ?? level) === null ? counts.byLanguage[language] : null;
  if (level !== null) return group === null && period === null ? counts.byLevel[level] : null;
  if (group === null) return period === null ? counts.total : counts.byPeriod[period];
  if (period === null) return counts.byGroup[group];
  return counts.byGroupAndPeriod ? (counts.byGroupAndPeriod[group][period] ?? 0) : null;
}
