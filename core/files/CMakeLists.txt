breakeven_room(files HEADER_SET json PUBLIC_ROOMS platform wire measure PRIVATE_ROOMS resources basics experiment data explain)
