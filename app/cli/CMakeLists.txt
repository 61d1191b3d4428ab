breakeven_room(cli PUBLIC breakeven_lessons PRIVATE CLI11::CLI11 indicators::indicators)
