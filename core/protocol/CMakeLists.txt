breakeven_room(protocol HOT HEADER_SET hot PUBLIC breakeven_basics)
