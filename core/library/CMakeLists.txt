breakeven_room(library HEADER_SET json PUBLIC_ROOMS platform files PRIVATE_ROOMS basics wire measure explain reports
               PRIVATE SQLiteCpp)
