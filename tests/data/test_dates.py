import pytest

from graphcoref.data.dates import infer_order, read_date


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-05-01",
        "2024/5/1",
        "20240501",
        "1 May 2024",
        "May 1st, 2024",
        "01.05.2024",
        "Wed, 01-May-24",
        "2024-05-01 00:00:00",
    ],
)
def test_spellings_of_one_day_agree(spelling):
    assert read_date(spelling) == "2024-05-01"


@pytest.mark.parametrize("spelling", ["01/05/2024", "May 2024", "2024", "soon", "2024-02-30"])
def test_nothing_is_guessed(spelling):
    assert read_date(spelling) is None


def test_one_plain_date_settles_the_order_of_the_others():
    assert read_date("01/05/2024", order=infer_order(["25/12/2024"])) == "2024-05-01"
    assert read_date("01/05/2024", order=infer_order(["12/25/2024"])) == "2024-01-05"
    assert infer_order(["25/12/2024", "12/25/2024"]) is None


def test_the_order_does_not_touch_iso_dates():
    assert read_date("2024-05-01T08:30:00Z", order="dmy") == "2024-05-01T08:30:00+00:00"


def test_a_year_of_two_digits_does_not_depend_on_the_clock():
    assert [read_date(f"1 May {year}") for year in (69, 68)] == ["1969-05-01", "2068-05-01"]


def test_a_zone_name_does_not_depend_on_the_machines_own(monkeypatch):
    monkeypatch.setattr("time.tzname", ("EST", "EDT"))
    assert read_date("2024-05-01 10:00 EST") == "2024-05-01T10:00:00"
