breakeven_room(library HEADER_SET json PUBLIC breakeven_reports PRIVATE SQLiteCpp)
