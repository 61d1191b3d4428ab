breakeven_room(lessons HEADER_SET json PUBLIC_ROOMS measure explain files reports PRIVATE_ROOMS resources basics lab platform)
