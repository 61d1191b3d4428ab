breakeven_room(experiment HEADER_SET common PUBLIC_ROOMS basics protocol PRIVATE_ROOMS resources platform wire)
