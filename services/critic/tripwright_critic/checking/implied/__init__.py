"""The trip that a timetable is for: from the request, or else from its own words."""
