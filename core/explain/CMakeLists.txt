breakeven_room(explain HEADER_SET common PUBLIC_ROOMS measure PRIVATE_ROOMS basics experiment)
