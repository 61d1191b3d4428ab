breakeven_room(measure HEADER_SET common PUBLIC breakeven_data breakeven_platform)
target_include_directories(breakeven_measure SYSTEM PRIVATE "${BOOST_HEADERS}")
