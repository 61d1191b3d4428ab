breakeven_room(cli HEADER_SET json PUBLIC_ROOMS basics reports lab PRIVATE_ROOMS platform experiment measure files setup lessons
               PRIVATE CLI11::CLI11 indicators::indicators)
