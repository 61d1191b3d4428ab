breakeven_room(reports HEADER_SET json PUBLIC_ROOMS basics measure files PRIVATE_ROOMS resources platform wire experiment data explain)
