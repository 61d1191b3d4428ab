breakeven_room(protocol HOT HEADER_SET hot PUBLIC_ROOMS basics platform EXCLUDE "/protocol/wire/")
add_subdirectory(wire)
