// Charts of a subject's share of the reviews over time, drawn by Chart.js.

// These colours can be read on white and on black, so a dark page prints without a redraw.
const AXIS_COLOUR = "#79828c";
const GRID_COLOUR = "#79828c30";
const MAIN_COLOUR = "#6b7682";
const GROUP_COLOURS = ["#3f83e8", "#d9930a", "#2fa36b", "#d055b5", "#e0564a"];
const LEAST_GROUP_SHARE = 0.05; // of all reviews, for a group to have its own line
const FEW_REVIEWS = 20; // a period with fewer has a hollow point
const TOO_FEW_REVIEWS = 5; // a period with fewer is not drawn, unless all are as small
const CHARACTER_WIDTH = 7.5; // pixels

Chart.defaults.color = AXIS_COLOUR;
Chart.defaults.font = { ...Chart.defaults.font, family: "system-ui, sans-serif", size: 12 };
Chart.defaults.animation = false;

/** Returns a count and a total for each period, or null if the page lacks those counts. */
function sharesOverTime(subject, verdict, group) {
  const base = subject === OVERALL ? OVERALL : READ;
  const shares = data.periods.map((_, period) => ({
    count: exactCount(subject, verdict, { group, period }),
    total: exactCount(base, ANY, { group, period }),
  }));
  return shares.some(({ count }) => count === null) ? null : shares;
}

function leadingGroups() {
  if (data.groups.length < 2) return [];
  const least = LEAST_GROUP_SHARE * exactCount(READ, ANY);
  const groups = [...data.groups.keys()].slice(0, GROUP_COLOURS.length);
  return groups.filter((group) => exactCount(READ, ANY, { group }) >= least);
}

function dataset({ label, shares, colour, width }, fewest) {
  return {
    label: label.length > 30 ? `${label.slice(0, 29)}…` : label,
    // Chart.js leaves a gap at null, so no line crosses a period without reviews.
    data: shares.map(({ count, total }) => (total >= fewest ? (100 * count) / total : null)),
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: width,
    pointRadius: 3,
    pointBackgroundColor: shares.map(({ total }) => (total < FEW_REVIEWS ? "#0000" : colour)),
    clip: false,
  };
}

function countsTable(lines) {
  const row = (tag, first, cells) =>
    element("tr", "", element("th", "", first), ...cells.map((cell) => element(tag, "", cell)));
  const rows = data.periods.map((label, period) =>
    row("td", label, lines.map(({ shares }) => describeShare(shares[period]))),
  );
  const header = row("th", data.unit, lines.map(({ label }) => label));
  const table = element("div", "scroll", element("table", "", header, ...rows));
  return element("details", "counts", element("summary", "", "Counts"), table);
}

function describeShare({ count, total }) {
  return total ? `${percent(count / total)} (${number(count)} of ${number(total)})` : "no reviews";
}

/** Keeps as many labels as fit, counting back from the latest period, which matters most. */
function thinTicks(axis) {
  const longest = `${number(exactCount(READ, ANY))} of ${number(exactCount(READ, ANY))}`.length;
  const fitting = Math.floor((axis.chart.width - 50) / (CHARACTER_WIDTH * Math.max(longest, 11)));
  const step = Math.ceil(axis.ticks.length / Math.max(fitting, 1));
  axis.ticks = axis.ticks.filter((_, at) => (axis.ticks.length - 1 - at) % step === 0);
}

/** Draws a chart in `figure`: for one group, or for all reviews and perhaps the leading groups. */
function drawTrend(figure, subject, verdict, group, withGroups) {
  const line = (group, colour, width) => ({
    label: group === null ? "All reviews" : (data.groups[group] ?? "Other groups"),
    shares: sharesOverTime(subject, verdict, group),
    colour,
    width,
  });
  const others = withGroups && group === null ? leadingGroups() : [];
  const lines = [
    line(group, MAIN_COLOUR, 3),
    ...others.map((other) => line(other, GROUP_COLOURS[other], 1.5)),
  ].filter(({ shares }) => shares);

  const old = figure.querySelector("canvas");
  if (old) Chart.getChart(old).destroy();
  const caption = figure.querySelector("figcaption");
  figure.replaceChildren(caption);
  figure.hidden = !lines.length;
  if (figure.hidden) return;

  const canvas = element("canvas");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", `${caption.textContent}, by ${data.unit}`);
  figure.append(element("div", "chart", canvas), countsTable(lines));
  const main = lines[0].shares;
  const fewest = main.some(({ total }) => total >= FEW_REVIEWS) ? TOO_FEW_REVIEWS : 1;
  const tick = (period) => [
    data.periods[period],
    `${number(main[period].count)} of ${number(main[period].total)}`,
  ];
  const tooltip = ({ datasetIndex, dataIndex }) =>
    `${lines[datasetIndex].label}: ${describeShare(lines[datasetIndex].shares[dataIndex])}`;
  new Chart(canvas, {
    type: "line",
    data: { labels: data.periods, datasets: lines.map((each) => dataset(each, fewest)) },
    options: {
      maintainAspectRatio: false,
      devicePixelRatio: Math.max(2, window.devicePixelRatio),
      interaction: { mode: "index", intersect: false },
      layout: { padding: { top: 6 } },
      scales: {
        x: {
          offset: true,
          grid: { display: false },
          ticks: { maxRotation: 0, autoSkip: false, callback: tick },
          afterBuildTicks: thinTicks,
        },
        y: {
          min: 0,
          grid: { color: GRID_COLOUR },
          ticks: { maxTicksLimit: 5, callback: (value) => `${+value.toFixed(2)}%` },
        },
      },
      plugins: {
        legend: {
          // The small charts share the legend of the wide one above them.
          display: lines.length > 1 && !figure.closest(".charts"),
          position: "bottom",
          labels: { boxWidth: 14, boxHeight: 2 },
        },
        tooltip: { callbacks: { label: tooltip } },
      },
    },
  });
}

function drawOverview() {
  const withGroups = document.getElementById("by-group")?.checked ?? false;
  for (const figure of document.querySelectorAll("#trend figure")) {
    const { subject, verdict } = figure.dataset;
    drawTrend(figure, +subject, +verdict, null, withGroups);
  }
}

document.body.classList.add("scripted");
const byGroup = document.getElementById("by-group");
if (byGroup) byGroup.parentElement.hidden = !leadingGroups().length;
byGroup?.addEventListener("change", drawOverview);
drawOverview();

// Paper has another width than the screen, and Chart.js does not notice in time.
const resizeCharts = () => Object.values(Chart.instances).forEach((chart) => chart.resize());
matchMedia("print").addEventListener("change", resizeCharts);
