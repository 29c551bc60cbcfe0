import math
from collections import Counter
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ray_absa.report.dates import DateSurvey, read_day
from ray_absa.report.ratings import RatingScale, read_rating
from ray_absa.report.timeline import Timeline


def daily(first, days):
    return Counter(first + timedelta(days=n) for n in range(days))


@pytest.mark.parametrize(
    "cell",
    [
        "2015-09-04",
        "2015-09-04 00:13:19",
        "2015-09-04T23:13:19.250-07:00",
        "2015-09-04 00:13:19.000000Z",
        "1441324800",
        "1441324800123",
        "09 4, 2015",
        "20150904",
        "September 4, 2015",
        "Sep 4, 2015 3:05 PM",
        "Fri Sep 04 21:13:19 +0000 2015",
        "Reviewed on 4 Sep 2015",
        "2015/09/04",
        "42251",  # as Excel stores it
        "42251.75",
    ],
)
def test_dates(cell):
    assert read_day(cell) == date(2015, 9, 4)


@pytest.mark.parametrize("cell", ["5", "", "soon", "99/99/2024", "0", "1970-01-01", "9999-12-31"])
def test_what_is_no_date(cell):
    assert read_day(cell) is None


@given(st.text(), st.sampled_from([None, "%d/%m/%Y", "%d%d", "%"]))
def test_no_cell_or_format_raises(cell, date_format):
    day = read_day(cell, date_format)
    assert day is None or 1970 <= day.year < 2100


def test_the_order_of_day_and_month_is_never_guessed():
    for other, expected in (("25/02/2024", date(2024, 2, 1)), ("2/25/2024", date(2024, 1, 2))):
        survey, later = DateSurvey(), DateSurvey()
        survey.observe({"01/02/2024 10:30": 3})
        assert "--date-format" in survey.ambiguity()
        later.observe({other: 1})
        survey.add(later)
        assert (survey.ambiguity(), survey.days()) == (None, {expected: 3, date(2024, 2, 25): 1})
    assert read_day("01/02/2024", "%d/%m/%Y") == date(2024, 2, 1)


@pytest.mark.parametrize("stray", [date(1999, 1, 1), date(2062, 3, 1)])
def test_a_stray_date_does_not_stretch_the_timeline(stray):
    timeline = Timeline.of(daily(date(2026, 1, 1), 180) + Counter([stray]))
    assert timeline.labels() == [f"{date(2026, month, 1):%b} 2026" for month in range(1, 7)]
    assert timeline.period(stray) == len(timeline)


@pytest.mark.parametrize(
    ("days", "unit", "last"),
    [
        (10, "day", "14 Jan 2026"),
        (60, "week", "2 Mar 2026"),
        (900, "month", "Jun 2028"),
        (3000, "quarter", "Q1 2034"),
        (9000, "year", "2050"),
    ],
)
def test_the_unit_fits_the_span(days, unit, last):
    timeline = Timeline.of(daily(date(2026, 1, 5), days))
    assert (timeline.unit, timeline.labels()[-1]) == (unit, last)


def test_dates_that_name_only_months_are_not_drawn_by_week():
    assert Timeline.of(Counter([date(2026, 1, 1), date(2026, 2, 1)])).unit == "month"


@given(st.lists(st.dates(date(1971, 1, 1), date(2099, 1, 1)), min_size=1, max_size=40))
def test_the_periods_are_in_order_and_hold_nearly_every_day(days):
    timeline = Timeline.of(Counter(days))
    periods = [p for p in map(timeline.period, sorted(days)) if p < len(timeline)]
    assert periods == sorted(periods) and len(periods) >= len(days) - 2
    assert (periods[0], periods[-1]) == (0, len(timeline) - 1)


def test_ratings():
    cells = ["4", "4.0 out of 5 stars", "Rated 4/5", "★★★★☆", "4,0"]
    assert [read_rating(cell) for cell in cells] == [4] * 5
    assert all(math.isnan(read_rating(cell)) for cell in ("", "n/a", "nan", "B00X4", "1441324800"))
    scale = RatingScale.of([1, 4, 5])
    assert scale.level(np.array([1, 4.5, 5, math.nan])).tolist() == [0, 1, 2, 3]
    assert RatingScale.of(range(100)).labels()[-1] == "90 to 99"
