breakeven_room(wording HEADER_SET common PUBLIC breakeven_basics)
