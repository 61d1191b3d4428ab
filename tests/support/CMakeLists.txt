breakeven_room(test_support HEADER_SET json PUBLIC_ROOMS wire network data explain files reports library engines setup lab lessons)
