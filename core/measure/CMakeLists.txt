breakeven_room(measure HEADER_SET common PUBLIC_ROOMS basics platform protocol experiment)
target_include_directories(breakeven_measure SYSTEM PRIVATE "${BOOST_HEADERS}")
