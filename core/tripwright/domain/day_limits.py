"""When a day and its meals may begin and end. Maker and checker each work a day out from these."""

USUAL_START = {"relaxed": 9 * 60 + 30, "normal": 8 * 60 + 30, "packed": 8 * 60}
DEPARTURE_MARGIN = {"ship": 60, "train": 30, "Eurostar": 75, "flight": 150}
# From the last time that dinner may start: the meal, and the way home.
EVENING_MINUTES = 135
# A meal is due if the day leaves this much choice of when to start it.
MEAL_CHOICE_MINUTES = 45
BOOKING_LEEWAY = 90
# Unless nobody in the city serves it so early.
CHILDRENS_DINNER_BY = 19 * 60
