"""The money in someone's itinerary: its totals, its budget, and every other price."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.critic.checking import KYOTO, checked, notes
from tests.critic.test_answers import desk_for, said
from tripwright.errors import TripwrightError
from tripwright.render.markdown import plan_markdown

PARIS = "Paris on 7 April 2027"
TWO = f"{PARIS}, 2 adults"
DAY = "09:00 Louvre (€32)\n13:00 Lunch (€20)\n15:00 Musée d'Orsay (€16)\n"
EACH = "09:00 Louvre, €32 each\n13:00 Lunch, €20 pp\n15:00 Musée d'Orsay, €16 per person\n"
BARE = "## Day 1\n- 09:00 Louvre\n- 13:00 Lunch\n- 15:00 Musée d'Orsay\n\n"
SECOND = "10:00 Sainte-Chapelle (€22)\n13:00 Lunch (€25)\n"
BARE_TWO = f"{BARE}## Day 2\n- 10:00 Sainte-Chapelle\n\n"
STAY = "## Costs\n- Hotel: €300\n- Tickets: €48\n- Food: €60\n"

# fmt: off
# Each has "@" where its total goes, then the right figure and a wrong one.
SUMS = {
    "plain": (f"{DAY}Total: €@", PARIS, "68", "58"),
    "too high": (f"{DAY}Total: €@", PARIS, "68", "86"),
    "an old price": ("9:00 Kinkaku-ji ¥400\nTotal ¥@", KYOTO, "400", "300"),
    "no sign": (f"{DAY}Total: @", PARIS, "68", "58"),
    "word after": (f"{DAY}\nThat's €@ in all.", PARIS, "68", "58"),
    "in prose": (f"{DAY}\nAll told, this glorious day will set you back €@, which is not bad.", PARIS, "68", "48"),
    "day's cost": (f"{DAY}\n**Cost for the day:** €@", PARIS, "68", "58"),
    "under its label": (f"{DAY}\n### Total\n€@", PARIS, "68", "58"),
    "on a heading": (f"## Day 1: Art (€@)\n{DAY}## Day 2: Glass (€47)\n{SECOND}", PARIS, "68", "58"),
    "above the days": (f"Total cost: €@\n\n## Day 1\n{DAY}## Day 2\n{SECOND}", PARIS, "115", "95"),
    "a day's": (f"Day 1\n{DAY}Day total: €@\nDay 2\n{SECOND}Day total: €47\nTrip total: €115", PARIS, "68", "58"),
    "a day's, carried on": (f"Day 1\n{DAY}Subtotal €68\nDay 2\n{SECOND}Subtotal €47\nGrand total €@", PARIS, "115", "105"),
    "days' at the end": (f"Day 1\n{DAY}Day 2\n{SECOND}\n## Costs\n- Day 1 total: €@\n- Day 2 total: €47", PARIS, "68", "58"),
    "running": (f"Day 1\n{DAY}Running total: €68\nDay 2\n{SECOND}Running total: €@", PARIS, "115", "105"),
    "days and a hotel": (f"Day 1\n{DAY}Total €68\nDay 2\n{SECOND}Total €47\n\nHotel: €200\nGrand total: €@", PARIS, "315", "295"),
    "list": (f"{BARE}{STAY}- **Total: €@**", PARIS, "408", "308"),
    "list first": (f"{STAY}- Total: €@\n\n{BARE}", PARIS, "408", "308"),
    "list below": (f"{BARE}**Estimated total: €@**\n- Tickets: €48\n- Food: €63\n- Metro: €6", PARIS, "117", "97"),
    "list with no heading": (f"{DAY}\nTickets: €48\nFood: €20\nMetro: €5\nTotal: €@", PARIS, "73", "63"),
    "dotted": (f"{BARE}PRICE FOR YOU\nFlights ...... EUR 420\nHotel ...... EUR 380\nGuides and tickets ... EUR 340\nTOTAL ...... EUR @", PARIS, "1,140", "1,340"),
    "list with details": (f"{BARE}## Costs\n- Tickets: €48\n  - Louvre: €32\n  - Orsay: €16\n- Food: €60 (lunch €20, dinner €40)\n- Total: €@", PARIS, "108", "98"),
    "list with a discount": (f"{BARE}{STAY}- Extras and tips: €30\n- Discount: -€20\n- Total: €@", PARIS, "418", "388"),
    "list with subtotals": (f"{BARE}{STAY}- Subtotal: €408\n- Contingency (10%): €41\n- Total: €@", PARIS, "449", "429"),
    "list that the stops bear out": (f"{DAY}\n## Costs\n- Tickets: €@\n- Food: €20\n- Total: €68", PARIS, "48", "58"),
    "at the door": ("09:00 Louvre (€32)\n15:00 Orsay (€16 online, €18 at the door)\nTotal: €@", PARIS, "48", "38"),
    "a choice": ("09:00 Louvre (€32)\n14:00 Orsay (€16) or Musée Rodin (€14)\nTotal: €@", PARIS, "46", "38"),
    "in passing": ("- 09:00 Louvre (€32)\n  - Grab a coffee at the kiosk, only €3.\n  - The Mona Lisa is insured for $900 million.\n- 15:00 Orsay (€16)\n\nTotal: €@", PARIS, "48", "38"),
    "a cost alone": (f"It costs €@, which leaves €32 of the €100 budget.\n\n## Day 1\n{DAY}", PARIS, "68", "58"),
    "table": (f"{BARE}| Item | Cost |\n|-|-|\n| Tickets | €48 |\n| Food | €60 |\n| **Total** | **€@** |", PARIS, "108", "98"),
    "table of tiers": (f"{BARE}## Costs\n| Item | Thrifty | Comfortable |\n|-|-|-|\n| Tickets | €48 | €90 |\n| Food | €30 | €80 |\n| Total | €@ | €170 |", PARIS, "78", "68"),
    "sheet": ("Time;Place;Cost\n9:00;Louvre;32\n15:00;Orsay;16\n;Total;@", PARIS, "48", "38"),
    "sheet with notes": ("Time;Place;Cost;Notes\n9:00;Louvre;32;audio guide €6\n15:00;Orsay;16;\n;Total;@;", PARIS, "48", "38"),
    "table of days": (f"{BARE_TWO}## Costs\n| Kind | Day 1 | Day 2 | Total |\n|-|-|-|-|\n| Tickets | €48 | €22 | €70 |\n| Food | €20 | €25 | €45 |\n| Total | €68 | €47 | €@ |", PARIS, "115", "105"),
    "for the day": (f"{DAY}So you're looking at €@ for the day. Enjoy!", PARIS, "68", "58"),
    "workings": (f"{BARE}## Costs\n- Hotel (2 nights @ €150): €300\n- Meals: €50 × 2 people × 2 days = €200\n- Pass: €80 - €10 = €70\n- Taxi: €60 / 2 = €30\n- Total: €@", TWO, "600", "540"),
    "bare numbers": ("09.00-11.00 Louvre ........ 32\n15.00-17.00 Orsay ......... 16\nSum for the day @", PARIS, "48", "38"),
    "keys": ("- at: 09:00\n  visit: Louvre\n  eur_for_two: 64\n- at: 15:00\n  visit: Orsay\n  eur_for_two: 32\n\ntotal_eur: @", TWO, "96", "86"),
    "left out last": (f"{DAY}\n## Notes\n- Tickets: €48\n- Lunches: €20\n- Total: €@ (transport, flights and hotel not included)", PARIS, "68", "58"),
    "one line": (f"{BARE}The damage: pastry €6, cheese €20, galette €21. Total: €@.", PARIS, "47", "37"),
    "paragraph": (f"{BARE}### The damage\nFood on the first day comes to €105 and on the second to €55. Admissions are €48 and the Metro €16. That's a total of €@, not counting a bed.", PARIS, "224", "204"),
    "parts after": (f"{BARE}Total: €@ (tickets €48, food €60, metro €5)", PARIS, "113", "103"),
    "parts before": (f"{BARE}Costs: tickets €48 + food €60 + metro €5 = €@", PARIS, "113", "103"),
    "worked": (f"{BARE}Total: €32 + €20 + €16 = €@", PARIS, "68", "58"),
    "in the day's prose": ("Start at the Louvre (€32), then see the Musée d'Orsay (€16), for a total of €@.", PARIS, "48", "38"),
    "product": ("09:00 Louvre (2 x €32 = €@)\n15:00 Orsay (2 x €16 = €32)\nTotal: €96", TWO, "64", "54"),
    "products": ("09:00 Louvre €32 x 2\n15:00 Orsay 2 × €16\nTotal: €@", TWO, "96", "86"),
    "each, for two": (f"{EACH}Total for two: €@", TWO, "136", "116"),
    "each, for two unasked": (f"{EACH}Total for two: €@", PARIS, "136", "116"),
    "each, each": (f"{EACH}Total: €@ per person (€136 for two)", TWO, "68", "58"),
    "both totals": (f"{EACH}Total per person: €68\nTotal for 2 people: €@", TWO, "136", "126"),
    "both on a line": (f"{EACH}Total: €68 per person, or €@ for two", TWO, "136", "126"),
    "a shared taxi": (f"{EACH}18:00 Taxi to the hotel, €24\nTotal: €@", TWO, "160", "140"),
    "said twice": ("09:00 Louvre: €32 each, €64 for two\n15:00 Orsay: €16 each (€32 total)\nTotal: €@", TWO, "96", "86"),
    "ranges": (f"{BARE}## Costs\n- Tickets: €48\n- Food: €40-60\n- Metro: €5 to €10\n- Total: €@", PARIS, "93-118", "73-98"),
    "within ranges": ("09:00 Louvre €32\n13:00 Lunch €15-25\nTotal: €@", PARIS, "52", "40"),
    "about": (f"{DAY}Total: about €@", PARIS, "70", "50"),
    "cents": ("09:00 Louvre €32\n13:00 Lunch €18.60\nTotal: €@", PARIS, "51", "48"),
    "two currencies": ("09:00 Louvre €32 ($35)\n15:00 Orsay €16 (about $18)\nTotal: €@ (~$53)", PARIS, "48", "38"),
    "another currency": (f"{DAY}That comes to $@", PARIS, "75", "40"),
    "child prices": ("09:00 Louvre (adults €32, children €10)\n15:00 Orsay (€16, kids €5)\nTotal: €@", PARIS, "48", "38"),
    "a family": ("09:00 Louvre (€32 per adult, €10 per child)\n15:00 Orsay (€16 per adult, €5 per child)\nFamily total: €@", f"{TWO} and a child aged 8", "111", "41"),
    "nights": (f"{BARE_TWO}## Costs\n- Hotel: €120/night x 2\n- Food: €40 per day\n- Tickets: €70\n- Total: €@", PARIS, "390", "290"),
    "nights in words": (f"{BARE_TWO}## Costs\n- Hotel (3 nights at €100): €300\n- Food (2 days): €80\n- Total: €@", PARIS, "380", "280"),
    "an extra": (f"{DAY}- Optional: audio guide €6\nTotal: €@", PARIS, "68", "58"),
    "a stand-by": (f"{DAY}If it rains: Musée Rodin (€14)\nTotal: €@", PARIS, "68", "58"),
    "a tip": (f"{DAY}Tip: the Museum Pass is €70, and saves you €12.\nTotal: €@", PARIS, "68", "58"),
    "one ticket": ("09:00 Louvre (€32)\n  - Tickets cost €32 online.\n15:00 Orsay (€16)\nTotal: €@", PARIS, "48", "38"),
    "tickets only": (f"{DAY}Total admissions: €@", PARIS, "48", "38"),
    "without the hotel": (f"{BARE}{STAY}- Total excluding hotel: €@", PARIS, "108", "98"),
    "other totals": (f"{DAY}Total walking: 9 km\nTotal time: 8 hours\nTotal: €@", PARIS, "68", "58"),
    "after a dash": (f"{BARE_TWO}## Costs\nDay 1 - €68\nDay 2 - €47\nTotal - €@", PARIS, "115", "105"),
    "cards": ("### Louvre\n- Time: 9:00\n- Cost: €32\n### Orsay\n- Time: 15:00\n- Admission: €16\n\n**Total cost for the day: €@**", PARIS, "48", "38"),
    "fares": ("09:00 Louvre €32\nMetro to Orsay (15 min, €2.50)\n15:00 Orsay €16\nTotal €@", PARIS, "50.50", "40.50"),
}
OVER = {
    "unknown stop": ("09:00-12:00 Cooking class (€250)\n15:00-17:00 Eiffel Tower (€36)", f"{PARIS}, budget €100", "286.00 EUR"),
    "long line": (f"09:00 Louvre {'and so on, ' * 40}with a guide for €400", f"{PARIS}, budget €100", "400.00 EUR"),
    "second price": ("09:00 Louvre €32\n19:00 Dinner €60 plus wine €45", f"{PARIS}, budget €100", "137.00 EUR"),
    "a stop's total": ("09:00 Louvre €32\n14:00 Cooking class, €250 in total", f"{PARIS}, budget €100", "282.00 EUR"),
    "for each": (EACH, f"{TWO}, budget €100", "136.00 EUR"),
    "all for each": ("All prices are per person.\n\n09:00 Louvre €32\n14:00 Cooking class €90", f"{TWO}, budget €200", "244.00 EUR"),
    "prices and total": (f"{DAY}Total: €68", f"{PARIS}, budget €50", "68.00 EUR"),
    "breakdown": (f"{BARE}## Costs\n- Tickets: €48\n- Food: €160", f"{PARIS}, budget €150", "208.00 EUR"),
    "breakdown for each": (f"{BARE}## Costs (per person)\n- Tickets: €48\n- Food: €60\n- Total: €108", f"{TWO}, budget €200", "216.00 EUR"),
    "total alone": (f"{BARE}Total: €400", f"{PARIS}, budget €300", "400.00 EUR"),
    "days' totals": (f"{BARE}Day total: €90\n## Day 2\n10:00 Sainte-Chapelle\nDay total: €80", f"{PARIS}, budget €150", "170.00 EUR"),
    "hotel covered": (f"{BARE}{STAY}", f"{PARIS}, budget €300 including the hotel", "408.00 EUR"),
    "hotel in its total": (f"{BARE}{STAY}- Total: €408", f"{PARIS}, budget €300", "408.00 EUR"),
    "not free": ("9:00 Kinkaku-ji (free)", f"{KYOTO}, ¥300", "500 JPY"),
    "tickets alone": ("Kyoto, budget ¥400\n9:00 Kinkaku-ji", "", "budget of 400 JPY"),
    "children too": (f"{BARE}Total: €100 per person", f"{TWO} and a child aged 8, budget €250", "300.00 EUR"),
    "by its code": ("Kyoto on a JPY 400 budget\n9:00 Kinkaku-ji", "", "budget of 400 JPY"),
    "in won": ("Kyoto on a ₩1,000 budget\n9:00 Kinkaku-ji", "", "budget of 1,000 KRW"),
    "in dollars": ("9:00 Kinkaku-ji\n12:00 Lunch ¥3000", f"{KYOTO}, $10", "budget of 10.00 USD"),
}
WITHIN = {
    "hotel not covered": (f"{BARE}{STAY}", f"{PARIS}, budget €300"),
    "hotel left out": (f"{BARE}{STAY}- Total: €408", f"{PARIS}, budget €300 excluding the hotel"),
    "for tickets and food": (f"{BARE}{STAY}- Total: €408", f"{PARIS}, €150 for tickets and food"),
    "hotel in the day": (f"{DAY}18:00 Check in at the hotel (€180)", f"{PARIS}, budget €100"),
    "flight": (f"Flight: AF1681, €210\n\n{DAY}", f"{PARIS}, budget €100"),
    "low end": ("09:00 Louvre €32\n13:00 Lunch €15-80", f"{PARIS}, budget €60"),
    "advice": (f"{DAY}\n## Tips\n- A private guide is €300.\n- The fine for no ticket is €70.", f"{PARIS}, budget €100"),
    "optional": (f"{DAY}Optional: a dinner cruise (€150)", f"{PARIS}, budget €100"),
    "counted once": (f"{DAY}\nTickets: €48\nFood: €20\nTotal: €68", f"{PARIS}, budget €80"),
    "its own budget": (f"Total budget: €500\n\n## Day 1\n{DAY}", PARIS),
    "totals of other things": (f"{DAY}\n## Getting around\nA day pass costs €12, and the total ride from CDG is €13.\n\nOverall, Paris is dear: a coffee is €5.", f"{PARIS}, budget €70"),
    "only a discount": (f"{BARE}## Costs\n- Discount: €10\n- Total: €0", f"{PARIS}, budget €100"),
    "a discount on a cost": (f"{BARE}## Costs\nDiscount on the cost: €7", f"{PARIS}, budget €100"),
    "a title": (f"## Day 1: Paris on €80 a day\n{DAY}", f"{PARIS}, budget €70"),
    "ways to save": (f"{DAY}\n## Money-saving tips\n- Metro: a pass is €90\n- Food: menus are €60", f"{PARIS}, budget €100"),
    "what is left": (f"{DAY}Total: €68, which leaves €432 of your €500 budget", f"{PARIS}, budget €500"),
}
# ruff: noqa: E501
# fmt: on


def money_faults(plan):
    return [each.message for each in plan.audit.findings if each.rule == "costs"]


def money_doubts(plan):
    codes = ("unchecked.price", "unchecked.total", "unchecked.formula")
    return [each.code for each in plan.audit.notes if each.code in codes]


@pytest.mark.parametrize(("text", "asked", "right", "wrong"), SUMS.values(), ids=SUMS)
async def test_a_wrong_total_is_found_and_a_right_one_is_not(text, asked, right, wrong):
    sound = await checked(text.replace("@", right), asked)
    faulty = await checked(text.replace("@", wrong), asked)

    assert (money_faults(sound), money_doubts(sound)) == ([], [])
    assert "add up" not in notes(sound)
    assert [each.code for each in money_faults(faulty)] == ["stated_costs.wrong_sum"]


@pytest.mark.parametrize(
    ("name", "due"),
    [("a day's", "68.00"), ("each, for two", "136.00"), ("ranges", "93.00 EUR to 118.00"),
     ("above the days", "115.00"), ("nights", "390.00"), ("tickets only", "48.00")],
)  # fmt: skip
async def test_the_message_gives_the_sum_that_a_reader_would_get(name, due):
    text, asked, _, wrong = SUMS[name]

    [message] = money_faults(await checked(text.replace("@", wrong), asked))

    assert message.text.endswith(f"add up to {due} EUR.")


@pytest.mark.parametrize(("text", "asked", "words"), OVER.values(), ids=OVER)
async def test_a_trip_over_its_budget_is_one_finding(text, asked, words):
    [message] = money_faults(await checked(text, asked))

    assert words in message.text
    assert "over the budget" in message.text


@pytest.mark.parametrize(("text", "asked"), WITHIN.values(), ids=WITHIN)
async def test_what_the_budget_need_not_pay_for_does_not_break_it(text, asked):
    assert money_faults(await checked(text, asked)) == []


async def test_a_total_that_hides_an_overspend_is_two_findings():
    plan = await checked(f"{DAY}Total: €48", f"{PARIS}, budget €50")

    assert [each.fields["total"]["amount"] for each in money_faults(plan)[1:]] == ["68.00"]


async def test_our_own_allowances_reject_nothing():
    plan = await checked("09:00 Louvre\n13:00 Lunch\n19:30 Dinner", f"{PARIS}, budget €45")

    assert plan.audit.findings == []
    assert "may be over the budget of 45.00 EUR" in notes(plan)


async def test_a_total_that_may_cover_unpriced_stops_is_a_note():
    plan = await checked("9:00 Kinkaku-ji ¥500\n12:00 Lunch\nTotal: ¥2,000", KYOTO)

    assert plan.audit.verdict == "approved"
    assert "The rest may be for what has no price" in notes(plan)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"{BARE}Total: €400", "unchecked.total"),
        (f"We paid €90 for something or other.\n\n{BARE}", "unchecked.price"),
        ("Time;Place;Cost\n9:00;Louvre;32\n;Total;(a formula with no saved value)", "unchecked.formula"),
    ],
)  # fmt: skip
async def test_money_that_cannot_be_checked_is_listed(text, code):
    plan = await checked(text, PARIS)

    assert (plan.audit.verdict, money_doubts(plan)) == ("incomplete", [code])


@pytest.mark.parametrize(
    ("text", "claimed"),
    [(f"{DAY}Total: €68", True), (DAY, False), (f"{DAY}19:30 Dinner\nTotal: €99", False)],
)
async def test_sums_are_said_to_be_checked_only_if_they_were(text, claimed):
    shown = plan_markdown(await checked(text, PARIS))

    assert ("sums" in shown.partition("Checked")[2].partition("\n")[0]) == claimed


async def test_an_answer_on_costs_says_what_has_no_price():
    plan = await checked("09:00 Louvre (€32)\n20:00 Dinner at Chez Nulle Part", PARIS)

    assert "leaves out 1 stop with no known price" in said(desk_for(plan), "money")


@pytest.mark.parametrize("price", ["1.2E+03", "1,2e+3", "¥1.20E+03"])
@pytest.mark.parametrize("header", ["Time;Place;Cost\n", ""])
async def test_a_price_in_exponent_form_is_read_in_full(header, price):
    rows = f"{header}09:00;Kinkaku-ji;500\n11:00;Nijo Castle;{price}\n"

    right = await checked(f"{rows}Total: ¥1,700", KYOTO)
    wrong = await checked(f"{rows}Total: ¥503", KYOTO)

    assert not any("add up" in finding.message.text for finding in right.audit.findings)
    assert any("1,700" in finding.message.text for finding in wrong.audit.findings)


async def test_too_many_prices_are_refused():
    with pytest.raises(TripwrightError, match="3,004 prices, and the most is 3,000"):
        await checked(f"{DAY}Snacks: {'€1, ' * 3001}", PARIS)


STYLES = ["€{}", "{} EUR", "EUR {}", "{}€", "{} euros"]
LAYOUTS = ["- {}: {}", "{} ... {}", "| {} | {} |", "{} - {}", "{} ({})"]
ITEMS = ["Hotel", "Food", "Tickets", "Metro", "Souvenirs", "Cooking class"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    values=st.lists(st.integers(1, 3000), min_size=2, max_size=len(ITEMS)),
    error=st.sampled_from([0, 0, -1, 1]),
    style=st.sampled_from(STYLES),
    layout=st.sampled_from(LAYOUTS),
)
def test_a_breakdown_is_faulted_just_when_it_is_wrong(values, error, style, layout):
    total = sum(values) + error * max(sum(values) // 7, 1)
    rows = [*zip(ITEMS, values, strict=False), ("Total", total)]
    lines = [layout.format(label, style.format(f"{value:,}")) for label, value in rows]
    header = "| Item | Cost |\n|-|-|\n" * layout.startswith("|")

    plan = asyncio.run(checked(f"{BARE}## Costs\n{header}" + "\n".join(lines), PARIS))

    dues = [each.fields["due"]["amount"] for each in money_faults(plan)]
    assert dues == [f"{sum(values)}.00"] * abs(error)


ROME = "Rome on 8 April 2027, budget €100"
FAMILY = "London on 8 April 2027, 2 adults and 2 kids aged 8 and 10"


@pytest.mark.parametrize(
    "remark",
    [
        "15:00 Spanish Steps (sitting on them is a €250 fine)",
        "15:00 Trevi Fountain: about €3,000 is thrown in every day.",
        "15:00 Trevi Fountain. It collects €3,000 a day.",
        "15:00 Trevi Fountain, where €3,000 goes to charity",
        "15:00 Pantheon. Its doors are valued at €90,000.",
        "Don't pay touts €100 for tickets.",
        "Avoid the men in costume who want €95 for a photo.",
        "15:00 Piazza Navona (a portrait here costs €900!)",
        "Bring €200 in cash.",
        "Scammers sell tickets for €120 outside.",
    ],
)
async def test_money_that_nobody_pays_breaks_no_budget(remark):
    plan = await checked(f"10:00 Colosseum (€18)\n{remark}", ROME)

    assert money_faults(plan) == []
    assert all(stop.cost.amount < 20 for stop in plan.days[0].stops)


@pytest.mark.parametrize(
    "paid",
    [
        "Then a spa session, which costs two hundred euros.",
        "Then a spa session for ninety euros.",
        "Don't miss the €90 tasting menu.",
        "15:00 Skip-the-line catacombs €90",
        "15:00 Take a €90 pasta making class",
        "19:00 Fine dining €90",
        "15:00 Spa. The massage is €90.",
    ],
)
async def test_money_that_is_plainly_paid_does(paid):
    [message] = money_faults(await checked(f"10:00 Colosseum (€18)\n{paid}", ROME))

    assert "over the budget" in message.text


async def test_an_unclear_price_that_the_budget_turns_on_is_listed():
    text = "10:00 Colosseum (€18)\nAvoid the men in costume who want €95 for a photo."

    assert money_doubts(await checked(text, ROME)) == ["unchecked.price"]
    assert money_doubts(await checked(text, f"{ROME}0")) == []


@pytest.mark.parametrize(
    "words", ["covered by Museum Pass, €90", "Museum Pass €90", "included in the €90 Paris Pass"]
)
async def test_a_pass_that_is_named_twice_is_paid_once(words):
    text = f"10:00 Louvre ({words})\n15:00 Musée d'Orsay ({words})"

    within = await checked(text, f"{PARIS}, budget €100")
    [message] = money_faults(await checked(text, f"{PARIS}, budget €80"))

    assert (money_faults(within), "over the budget" in notes(within)) == ([], False)
    assert "90.00 EUR" in message.text


@pytest.mark.parametrize(
    ("headings", "cells"),
    [("Price,Total", "£60,£120"), ("Qty,Unit price,Total", "2,£60,£120"),
     ("Total,Price each", "120,60"), ("Qty,Unit price,Amount", "2,£60,£120"),
     ("Fee,Materials cost,Total", "£100,£20,£120")],
)  # fmt: skip
async def test_a_rows_total_holds_its_other_prices(headings, cells):
    text = f"Time,Activity,{headings}\n10:00,Cooking class,{cells}"

    [message] = money_faults(await checked(text, "London on 8 April 2027, 2 people, budget £110"))

    assert "120.00 GBP" in message.text


@pytest.mark.parametrize(
    "prices", ["adults £37, children £18", "£37, kids £18", "£37 adult / £18 child"]
)
async def test_children_are_counted_at_their_stated_price(prices):
    text = f"10:00 Tower of London ({prices})"

    assert "over the budget" not in notes(await checked(text, f"{FAMILY}, budget £130"))
    assert (await checked(text, FAMILY)).days[0].stops[0].cost.amount == 110


@pytest.mark.parametrize("total", ["32", "48"])
async def test_a_total_may_count_a_cancelled_row_or_not(total):
    rows = "10:00,Louvre,32,Booked\n15:00,Musée d'Orsay,16,Cancelled"

    plan = await checked(f"Time,Activity,Cost,Status\n{rows}\n,Total,{total},", PARIS)

    assert (plan.audit.verdict, len(plan.days[0].stops)) == ("approved", 1)
