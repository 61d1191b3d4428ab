breakeven_room(cli HEADER_SET json PUBLIC breakeven_lessons PRIVATE CLI11::CLI11 indicators::indicators)
