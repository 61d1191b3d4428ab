breakeven_room(lessons HEADER_SET json PUBLIC_ROOMS measure files reports PRIVATE_ROOMS resources basics explain lab platform)
